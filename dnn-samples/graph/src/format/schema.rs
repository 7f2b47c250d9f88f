//! hipDNN's tables, as data that drives both the FlatBuffer and the JSON form.
//!
//! Fields are listed in slot order. A table may stop before upstream's does, where the later
//! fields do not change what a graph computes.

use serde_json::{Value, json};

use crate::{Result, ensure};

pub(crate) type Table = &'static [Field];

#[derive(Clone, Copy)]
pub(crate) struct Field {
    pub(super) name: &'static str,
    pub(super) kind: Kind,
    /// The JSON object that holds it, within the node.
    pub(super) section: Option<&'static str>,
    /// Absent means null rather than zero.
    pub(super) optional: bool,
    /// A feature that we do not have: it may be present only in its neutral state.
    refused: bool,
}

#[derive(Clone, Copy)]
pub(super) enum Kind {
    Bool,
    Int,
    Long,
    /// A `Long` that names a tensor.
    Uid,
    Float,
    Double,
    Text,
    Longs,
    Uids,
    Texts,
    Enum(&'static [(i8, &'static str)]),
    Tables(Table),
    /// Takes two slots. The field's name holds the variant's; the variant's fields join the parent.
    Union(&'static [Variant]),
}

pub(super) struct Variant {
    pub(super) tag: u8,
    pub(super) name: &'static str,
    pub(super) fields: Table,
    /// Stored as a struct of one field, not as a table.
    pub(super) is_struct: bool,
}

const UNSET: &str = "unset";

impl Field {
    const fn within(self, section: &'static str) -> Self {
        Self { section: Some(section), ..self }
    }

    const fn optional(self) -> Self {
        Self { optional: true, ..self }
    }

    const fn refused(self) -> Self {
        Self { refused: true, ..self }
    }

    /// Its key in the JSON form.
    pub(super) fn key(&self) -> String {
        match self.kind {
            Kind::Uid | Kind::Uids => format!("{}_tensor_uid", self.name),
            _ => self.name.to_owned(),
        }
    }

    /// What an absent field means.
    pub(super) fn default(&self) -> Value {
        match self.kind {
            _ if self.optional => Value::Null,
            Kind::Bool => json!(false),
            Kind::Int | Kind::Long | Kind::Uid | Kind::Float | Kind::Double => json!(0),
            Kind::Text => json!(""),
            Kind::Longs | Kind::Uids | Kind::Texts | Kind::Tables(_) => json!([]),
            Kind::Enum(names) => json!(names[0].1),
            Kind::Union(_) => Value::Null,
        }
    }

    /// The value to keep of one that was read: none if it says nothing.
    pub(super) fn admit(&self, value: Value) -> Result<Option<Value>> {
        let unset = value.is_null() || matches!(self.kind, Kind::Enum(_)) && value == UNSET;
        let off = value == self.default()
            || value == false
            || matches!(self.kind, Kind::Float) && value == 0.0;
        ensure!(!self.refused || unset || off, Unsupported, "{} is not supported", self.key());
        Ok((!self.refused && !unset).then_some(value))
    }
}

const fn field(name: &'static str, kind: Kind) -> Field {
    Field { name, kind, section: None, optional: false, refused: false }
}

const fn input(name: &'static str) -> Field {
    field(name, Kind::Uid).within("inputs")
}

const fn output(name: &'static str) -> Field {
    field(name, Kind::Uid).within("outputs")
}

const fn refused_input(name: &'static str) -> Field {
    input(name).optional().refused()
}

const fn refused_output(name: &'static str) -> Field {
    output(name).optional().refused()
}

const fn coefficient(name: &'static str) -> Field {
    field(name, Kind::Float).within("inputs").optional()
}

const fn attribute(name: &'static str, kind: Kind) -> Field {
    field(name, kind).within("attributes")
}

const fn table(tag: u8, name: &'static str, fields: Table) -> Variant {
    Variant { tag, name, fields, is_struct: false }
}

const fn scalar(tag: u8, name: &'static str, fields: Table) -> Variant {
    Variant { tag, name, fields, is_struct: true }
}

const fn convolution(a: &'static str, b: &'static str, result: &'static str) -> [Field; 8] {
    const MODE: Kind = Kind::Enum(&[(0, "UNSET"), (1, "CONVOLUTION"), (2, "CROSS_CORRELATION")]);
    [
        input(a),
        input(b),
        output(result),
        field("pre_padding", Kind::Longs).within("parameters"),
        field("post_padding", Kind::Longs).within("parameters"),
        field("stride", Kind::Longs).within("parameters"),
        field("dilation", Kind::Longs).within("parameters"),
        field("conv_mode", MODE).within("parameters"),
    ]
}

const DATA_TYPE: Kind =
    Kind::Enum(&[(0, UNSET), (1, "float"), (2, "half"), (3, "bfloat16"), (4, "double")]);
const PEER_STATS: Field = field("peer_stats", Kind::Uids).within("inputs").refused();

pub(crate) const GRAPH: Table = &[
    field("name", Kind::Text),
    field("compute_data_type", DATA_TYPE),
    field("intermediate_data_type", DATA_TYPE),
    field("io_data_type", DATA_TYPE),
    field("tensors", Kind::Tables(TENSOR)),
    field("nodes", Kind::Tables(NODE)),
    field("preferred_engine_id", Kind::Long).optional(),
    field("is_override_shape_enabled", Kind::Bool).optional().refused(),
];

const TENSOR: Table = &[
    field("uid", Kind::Long),
    field("name", Kind::Text),
    field("data_type", DATA_TYPE),
    field("strides", Kind::Longs),
    field("dims", Kind::Longs),
    field("virtual", Kind::Bool),
    field("value_type", Kind::Union(TENSOR_VALUE)),
    field("is_runtime_pass_by_value", Kind::Bool),
    field("ragged_offset", Kind::Uid).optional().refused(),
];

const TENSOR_VALUE: &[Variant] = &[
    scalar(1, "Float32Value", &[field("value", Kind::Float)]),
    scalar(2, "Float16Value", &[field("value", Kind::Float)]),
    scalar(3, "BFloat16Value", &[field("value", Kind::Float)]),
    scalar(6, "Float64Value", &[field("value", Kind::Double)]),
];

const NODE: Table = &[
    field("name", Kind::Text),
    field("compute_data_type", DATA_TYPE),
    field("type", Kind::Union(OPERATION)),
];

const OPERATION: &[Variant] = &[
    table(1, "BatchnormInferenceAttributes", BATCHNORM_INFERENCE),
    table(2, "PointwiseAttributes", POINTWISE),
    table(3, "BatchnormBackwardAttributes", BATCHNORM_BACKWARD),
    table(4, "BatchnormAttributes", BATCHNORM_TRAINING),
    table(5, "ConvolutionFwdAttributes", &convolution("x", "w", "y")),
    table(6, "ConvolutionBwdAttributes", &convolution("dy", "w", "dx")),
    table(7, "ConvolutionWrwAttributes", &convolution("x", "dy", "dw")),
    table(8, "BatchnormInferenceAttributesVarianceExt", BATCHNORM_FROM_VARIANCE),
    table(12, "SdpaAttributes", ATTENTION),
];

const BATCHNORM_INFERENCE: Table =
    &[input("x"), input("mean"), input("inv_variance"), input("scale"), input("bias"), output("y")];

const BATCHNORM_FROM_VARIANCE: Table = &[
    input("x"),
    input("mean"),
    input("variance"),
    input("scale"),
    input("bias"),
    output("y"),
    input("epsilon"),
];

const BATCHNORM_TRAINING: Table = &[
    input("x"),
    input("scale"),
    input("bias"),
    input("epsilon"),
    PEER_STATS,
    input("prev_running_mean").optional(),
    input("prev_running_variance").optional(),
    input("momentum").optional(),
    output("y"),
    output("mean").optional(),
    output("inv_variance").optional(),
    output("next_running_mean").optional(),
    output("next_running_variance").optional(),
];

const BATCHNORM_BACKWARD: Table = &[
    input("dy"),
    input("x"),
    input("mean").optional(),
    input("inv_variance").optional(),
    input("scale"),
    PEER_STATS,
    output("dx"),
    output("dscale"),
    output("dbias"),
];

const POINTWISE: Table = &[
    field("operation", POINTWISE_MODE).within("inputs"),
    coefficient("relu_lower_clip"),
    coefficient("relu_upper_clip"),
    coefficient("relu_lower_clip_slope"),
    refused_input("axis"),
    input("in_0"),
    input("in_1").optional(),
    refused_input("in_2"),
    output("out_0"),
    coefficient("swish_beta"),
    coefficient("elu_alpha"),
    coefficient("softplus_beta"),
];

#[rustfmt::skip]
const POINTWISE_MODE: Kind = Kind::Enum(&[
    (0, UNSET), (1, "abs"), (2, "add"), (12, "div"), (16, "exp"), (23, "identity"), (24, "log"),
    (28, "max_op"), (29, "min_op"), (30, "mul"), (31, "neg"), (33, "relu_bwd"), (34, "relu_fwd"),
    (35, "rsqrt"), (36, "sigmoid_bwd"), (37, "sigmoid_fwd"), (41, "sqrt"), (42, "sub"),
    (46, "tanh_bwd"), (47, "tanh_fwd"),
]);

const ATTENTION: Table = &[
    input("q"),
    input("k"),
    input("v"),
    output("o"),
    refused_input("attn_mask"),
    input("scale").optional(),
    refused_input("seq_len_q"),
    refused_input("seq_len_kv"),
    refused_input("seed"),
    refused_input("offset"),
    refused_input("dropout_mask"),
    refused_input("dropout_scale"),
    refused_input("page_table_k"),
    refused_input("page_table_v"),
    refused_input("block_mask"),
    refused_input("sink_token"),
    refused_input("descale_q"),
    refused_input("descale_k"),
    refused_input("descale_v"),
    refused_input("descale_s"),
    refused_input("scale_s"),
    refused_input("scale_o"),
    refused_output("stats"),
    refused_output("max"),
    refused_output("sum_exp"),
    refused_output("rng_dump"),
    refused_output("amax_s"),
    refused_output("amax_o"),
    attribute("generate_stats", Kind::Bool).optional().refused(),
    attribute("alibi_mask", Kind::Bool).refused(),
    attribute("padding_mask", Kind::Bool).refused(),
    attribute("causal_mask", Kind::Bool),
    attribute("causal_mask_bottom_right", Kind::Bool),
    attribute("dropout_probability", Kind::Float).optional().refused(),
    attribute("attn_scale_value", Kind::Float).optional(),
    attribute("left_bound", Kind::Long).optional(),
    attribute("right_bound", Kind::Long).optional(),
    attribute("max_seq_len_kv", Kind::Int).optional().refused(),
    attribute("diagonal_alignment", Kind::Enum(&[(0, "TOP_LEFT"), (1, "BOTTOM_RIGHT")])),
    attribute("mma_core_mode", DATA_TYPE),
    attribute("implementation", Kind::Enum(&[(0, "AUTO"), (1, "COMPOSITE"), (2, "UNIFIED")])),
    refused_input("cu_seq_len_q"),
    refused_input("cu_seq_len_kv"),
];

pub(crate) const ENGINE_DETAILS: Table =
    &[field("engine_id", Kind::Long), field("knobs", Kind::Tables(KNOB))];

pub(crate) const ENGINE_CONFIG: Table = &[
    field("engine_id", Kind::Long),
    field("knobs", Kind::Tables(&[field("knob_id", Kind::Text), KNOB_VALUE])),
];

pub(crate) const KNOB: Table = &[
    field("knob_id", Kind::Text),
    field("description", Kind::Text),
    KNOB_VALUE,
    field("constraint_type", Kind::Union(CONSTRAINT)),
];

const KNOB_VALUE: Field = field(
    "value_type",
    Kind::Union(&[
        table(1, "IntValue", &[field("value", Kind::Long)]),
        table(2, "FloatValue", &[field("value", Kind::Double)]),
        table(3, "StringValue", &[field("value", Kind::Text)]),
    ]),
);

const CONSTRAINT: &[Variant] = &[
    table(
        1,
        "IntConstraint",
        &[
            field("min_value", Kind::Long),
            field("max_value", Kind::Long),
            field("step", Kind::Long).optional(),
            field("valid_values", Kind::Longs),
        ],
    ),
    table(
        2,
        "FloatConstraint",
        &[field("min_value", Kind::Double), field("max_value", Kind::Double)],
    ),
    table(
        3,
        "StringConstraint",
        &[field("max_length", Kind::Int), field("valid_values", Kind::Texts)],
    ),
];
