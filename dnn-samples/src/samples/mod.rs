//! The twenty samples. `dynamic` is the place to start: it uses nothing but the public API.

mod attention;
mod autotune;
pub(crate) mod batchnorm;
mod convolution;
mod dynamic;
mod knobs;
mod serialization;

use anyhow::Result;
use dnn_frontend::DataType;

use crate::context::Context;
use crate::options::{Arrangement, DATA_TYPES, Options};

pub(crate) struct Sample {
    pub(crate) name: &'static str,
    pub(crate) about: &'static str,
    pub(crate) run: fn(&Context) -> Result<()>,
    /// Whether `--runtime-pass-by-value` changes it.
    pub(crate) has_scalars: bool,
    data_types: &'static [DataType],
    arrangements: &'static [Arrangement],
}

#[rustfmt::skip]
pub(crate) const SAMPLES: [Sample; 20] = [
    sample("hipdnn_sample_sdpa_fprop", "Scaled dot-product attention", attention::forward)
        .only(&DATA_TYPES, &[Arrangement::Bhsd, Arrangement::Bshd]).with_scalars(),
    sample("hipdnn_sample_cudnn_shim_sdpa_round_trip", "Causal attention, serialized and run", attention::causal_round_trip)
        .only(&[DataType::Half], &[Arrangement::Bhsd]),
    sample("hipdnn_sample_conv_fprop", "A convolution", convolution::forward),
    sample("hipdnn_sample_conv_dgrad", "A convolution's data gradient", convolution::data_gradient),
    sample("hipdnn_sample_conv_wgrad", "A convolution's weight gradient", convolution::weight_gradient),
    sample("hipdnn_sample_fused_conv_fprop_activ", "Convolution, clamped", convolution::clamped),
    sample("hipdnn_sample_fused_conv_fprop_bias_activ", "Convolution, bias, ReLU", convolution::bias_relu),
    sample("hipdnn_sample_conv_fprop_deterministic", "A reproducible convolution", convolution::deterministic),
    sample("hipdnn_sample_bn_inference", "Batchnorm inference", batchnorm::inference),
    sample("hipdnn_sample_bn_inference_with_variance", "Batchnorm from a variance", batchnorm::from_variance).with_scalars(),
    sample("hipdnn_sample_bn_training", "Batchnorm training", batchnorm::training).with_scalars(),
    sample("hipdnn_sample_bn_backward", "Batchnorm's gradients", batchnorm::backward),
    sample("hipdnn_sample_fused_bn_inference_activ", "Batchnorm inference, ReLU", batchnorm::inference_relu),
    sample("hipdnn_sample_fused_bn_inference_variance_activ", "Batchnorm from a variance, ReLU", batchnorm::from_variance_relu).with_scalars(),
    sample("hipdnn_sample_fused_bn_training_activ", "Batchnorm training, ReLU", batchnorm::training_relu).with_scalars(),
    sample("hipdnn_sample_fused_bn_inference_drelu_bn_backward", "The gradients of batchnorm and ReLU", batchnorm::relu_backward),
    sample("hipdnn_sample_serialization_roundtrip", "A graph through JSON and binary", serialization::round_trip),
    sample("hipdnn_sample_knobs_usage", "Listing, checking and setting knobs", knobs::usage).single(),
    sample("hipdnn_sample_autotune", "Finding the fastest engine", autotune::scenarios).single(),
    sample("hipdnn_sample_dynamic_backend_loading", "Opening the providers at run time", dynamic::loading).single(),
];

const fn sample(
    name: &'static str,
    about: &'static str,
    run: fn(&Context) -> Result<()>,
) -> Sample {
    Sample {
        name,
        about,
        run,
        has_scalars: false,
        data_types: &DATA_TYPES,
        arrangements: &[Arrangement::Nchw, Arrangement::Nhwc],
    }
}

impl Sample {
    /// By upstream's name, with or without its prefix.
    pub(crate) fn named(name: &str) -> Option<&'static Self> {
        SAMPLES.iter().find(|sample| {
            sample.name == name || sample.name.strip_prefix("hipdnn_sample_") == Some(name)
        })
    }

    /// Its types and layouts, less those that the options leave out.
    pub(crate) fn forms(&self, options: &Options) -> impl Iterator<Item = (DataType, Arrangement)> {
        let all = self.data_types.iter().flat_map(|&data_type| {
            self.arrangements.iter().map(move |&arrangement| (data_type, arrangement))
        });
        all.filter(|&(data_type, arrangement)| {
            options.dtype.is_none_or(|only| only == data_type)
                && options.layout.is_none_or(|only| only == arrangement)
        })
    }

    const fn only(
        self,
        data_types: &'static [DataType],
        arrangements: &'static [Arrangement],
    ) -> Self {
        Self { data_types, arrangements, ..self }
    }

    const fn single(self) -> Self {
        self.only(&[DataType::Float], &[Arrangement::Nchw])
    }

    const fn with_scalars(self) -> Self {
        Self { has_scalars: true, ..self }
    }
}
