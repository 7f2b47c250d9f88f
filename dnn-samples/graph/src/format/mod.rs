//! hipDNN's two serialized forms.
//!
//! Both pass through a *record*: a flat JSON object with one key for each field of a table in
//! [`schema`], which serde turns into our types. So each form is written once, not once a node.

mod binary;
mod json;
pub(crate) mod schema;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::graph::Header;
use crate::{
    DataType, Error, ErrorKind, Graph, Mask, Node, Result, Storage, Tensor, TensorId, ensure, error,
};

/// The most that a serialized graph may take, in either form.
pub const MAX_SERIALIZED_BYTES: usize = 4 << 20;

type Record = serde_json::Map<String, Value>;

impl Graph {
    /// hipDNN's JSON form.
    pub fn to_json(&self) -> String {
        format!("{:#}", json::write(&to_record(&self.record()), schema::GRAPH))
    }

    /// Reads and validates hipDNN's JSON form.
    pub fn from_json(text: &str) -> Result<Self> {
        check_size(text.len())?;
        let value = serde_json::from_str(text.trim_start_matches('\u{feff}'))
            .map_err(|cause| error!(Malformed, "the graph is not valid JSON: {cause}"))?;
        Self::from_record(from_record(json::read(&value, schema::GRAPH)?)?)
    }

    /// hipDNN's FlatBuffer form, which is what plugins receive.
    pub fn to_binary(&self) -> Vec<u8> {
        to_binary(&self.record(), schema::GRAPH)
    }

    /// Reads and validates hipDNN's FlatBuffer form.
    pub fn from_binary(bytes: &[u8]) -> Result<Self> {
        Self::from_record(from_binary(bytes, schema::GRAPH)?)
    }

    fn record(&self) -> GraphRecord {
        GraphRecord {
            header: self.header.clone(),
            tensors: self.tensors().map(TensorRecord::from).collect(),
            nodes: self.nodes().to_vec(),
        }
    }

    fn from_record(GraphRecord { header, tensors, nodes }: GraphRecord) -> Result<Self> {
        Self::with_header(header, tensors.into_iter().map(Tensor::from).collect(), nodes)
    }
}

pub(crate) fn to_binary(value: &impl Serialize, table: schema::Table) -> Vec<u8> {
    binary::write(&to_record(value), table)
}

pub(crate) fn from_binary<T: DeserializeOwned>(bytes: &[u8], table: schema::Table) -> Result<T> {
    check_size(bytes.len())?;
    from_record(binary::read(bytes, table)?)
}

fn to_record(value: &impl Serialize) -> Value {
    serde_json::to_value(value).expect("records have only string keys")
}

fn from_record<T: DeserializeOwned>(record: Record) -> Result<T> {
    T::deserialize(record).map_err(|cause| Error::new(ErrorKind::Malformed, cause))
}

fn check_size(bytes: usize) -> Result<()> {
    ensure!(
        bytes <= MAX_SERIALIZED_BYTES,
        Malformed,
        "{bytes} bytes are over the limit of {MAX_SERIALIZED_BYTES}"
    );
    Ok(())
}

#[derive(Serialize, Deserialize)]
struct GraphRecord {
    #[serde(flatten)]
    header: Header,
    tensors: Vec<TensorRecord>,
    nodes: Vec<Node>,
}

#[derive(Serialize, Deserialize)]
struct TensorRecord {
    uid: TensorId,
    #[serde(default)]
    name: String,
    data_type: DataType,
    dims: Vec<usize>,
    strides: Vec<usize>,
    #[serde(default)]
    r#virtual: bool,
    value_type: Option<String>,
    value: Option<f64>,
    #[serde(default)]
    is_runtime_pass_by_value: bool,
}

impl From<&Tensor> for TensorRecord {
    fn from(tensor: &Tensor) -> Self {
        let value = if let Storage::Constant(value) = tensor.storage { Some(value) } else { None };
        let value_type = match tensor.data_type {
            DataType::Float => "Float32Value",
            DataType::Half => "Float16Value",
            DataType::BFloat16 => "BFloat16Value",
            DataType::Double => "Float64Value",
        };
        Self {
            uid: tensor.id,
            name: tensor.name.clone(),
            data_type: tensor.data_type,
            dims: tensor.dims.clone(),
            strides: tensor.strides.clone(),
            r#virtual: tensor.storage == Storage::Virtual,
            value_type: value.map(|_| value_type.to_owned()),
            value,
            is_runtime_pass_by_value: tensor.storage == Storage::Host,
        }
    }
}

impl From<TensorRecord> for Tensor {
    fn from(record: TensorRecord) -> Self {
        let TensorRecord { uid: id, name, data_type, dims, strides, .. } = record;
        let storage = match record.value {
            Some(value) => Storage::Constant(data_type.round(value)),
            None if record.is_runtime_pass_by_value => Storage::Host,
            None if record.r#virtual => Storage::Virtual,
            None => Storage::Device,
        };
        Self { id, name, data_type, dims, strides, storage }
    }
}

/// A [`Mask`] as hipDNN spells it: a band around a diagonal, or one of two deprecated flags.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Band {
    causal_mask: bool,
    causal_mask_bottom_right: bool,
    left_bound: Option<i64>,
    right_bound: Option<i64>,
    diagonal_alignment: Diagonal,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
enum Diagonal {
    #[default]
    TopLeft,
    BottomRight,
}

impl From<Mask> for Band {
    fn from(mask: Mask) -> Self {
        let diagonal_alignment =
            if mask == Mask::CausalBottomRight { Diagonal::BottomRight } else { Diagonal::TopLeft };
        Self {
            right_bound: (mask != Mask::None).then_some(0),
            diagonal_alignment,
            ..Self::default()
        }
    }
}

impl TryFrom<Band> for Mask {
    type Error = &'static str;

    fn try_from(band: Band) -> std::result::Result<Self, Self::Error> {
        const UNBOUNDED: i64 = -1;
        match (
            band.left_bound.unwrap_or(UNBOUNDED),
            band.right_bound.unwrap_or(UNBOUNDED),
            band.diagonal_alignment,
        ) {
            _ if band.causal_mask && band.causal_mask_bottom_right => {
                Err("both causal masks are set")
            }
            (UNBOUNDED, UNBOUNDED | 0, _) if band.causal_mask => Ok(Self::Causal),
            (UNBOUNDED, UNBOUNDED | 0, _) if band.causal_mask_bottom_right => {
                Ok(Self::CausalBottomRight)
            }
            (UNBOUNDED, UNBOUNDED, _) => Ok(Self::None),
            (UNBOUNDED, 0, Diagonal::TopLeft) => Ok(Self::Causal),
            (UNBOUNDED, 0, Diagonal::BottomRight) => Ok(Self::CausalBottomRight),
            _ => Err("sliding-window attention is not supported"),
        }
    }
}
