//! Causal attention, spelt out as cuDNN's own frontend does, because its single attention node
//! takes a mask only from 9.21. cuDNN 9.14 proposes no engine for the sample's graph.

use std::rc::Rc;

use dnn_graph::{Layout, Result, Tensor, TensorId};

use super::lower::{Form, data_type, kind, types};
use crate::provider::backend::{Backend, Descriptor};

type Part = Rc<Descriptor>;

const FLOAT: i32 = 0;
const INT32: i32 = 4;
const BOOLEAN: i32 = 11;

pub(super) struct Causal<'a> {
    pub(super) backend: &'a Rc<Backend>,
    pub(super) ids: &'a mut dyn Iterator<Item = TensorId>,
    pub(super) operations: &'a mut Vec<Part>,
}

impl Causal<'_> {
    /// `hidden` is the scalar that a masked score becomes.
    pub(super) fn lower(
        &mut self,
        [q, k]: [&Tensor; 2],
        [queries, values, result, scale, hidden]: [&Part; 5],
    ) -> Result<()> {
        const MUL: i32 = 1;
        const DIV: i32 = 6;
        const SUB: i32 = 9;
        const EXP: i32 = 13;
        const AT_LEAST: i32 = 303;
        const INDEX: i32 = 501;
        const SELECT: i32 = 601;
        const SUM: i32 = 0;
        const MAX: i32 = 3;

        let mut transposed = k.clone();
        transposed.dims.swap(2, 3);
        transposed.strides.swap(2, 3);
        let keys = Form::of(&transposed, 4).describe(self.backend)?;
        let (all, each_row) =
            ([q.dims[0], q.dims[1], q.dims[2], k.dims[2]], [q.dims[0], q.dims[1], q.dims[2], 1]);

        let raw = self.intermediate(all, FLOAT)?;
        self.product([queries, &keys, &raw])?;
        let scores = self.pointwise(MUL, None, [FLOAT; 2], all, &[&raw, scale])?;
        let row = self.pointwise(INDEX, Some(2), [FLOAT, INT32], all, &[&scores])?;
        let column = self.pointwise(INDEX, Some(3), [FLOAT, INT32], all, &[&scores])?;
        let visible = self.pointwise(AT_LEAST, None, [BOOLEAN; 2], all, &[&row, &column])?;
        let masked = self.pointwise(SELECT, None, [FLOAT; 2], all, &[&scores, hidden, &visible])?;

        let highest = self.reduce(MAX, each_row, &masked)?;
        let lowered = self.pointwise(SUB, None, [FLOAT; 2], all, &[&masked, &highest])?;
        let powers = self.pointwise(EXP, None, [FLOAT; 2], all, &[&lowered])?;
        let total = self.reduce(SUM, each_row, &powers)?;
        let weights =
            self.pointwise(DIV, None, [FLOAT, data_type(q.data_type)], all, &[&powers, &total])?;
        self.product([&weights, values, result])
    }

    fn intermediate(&mut self, dims: [usize; 4], element: i32) -> Result<Part> {
        let id = self.ids.next().expect("IDs do not run out");
        Form {
            id,
            element,
            dims: dims.to_vec(),
            strides: Layout::RowMajor.strides(&dims),
            is_virtual: true,
            is_by_value: false,
        }
        .describe(self.backend)
    }

    fn push<'p>(
        &mut self,
        kind: i32,
        parts: impl IntoIterator<Item = (i32, &'p Part)>,
    ) -> Result<()> {
        let operation = parts
            .into_iter()
            .try_fold(self.backend.descriptor(kind)?, |operation, (attribute, part)| {
                operation.part(attribute, part)
            })?;
        self.operations.push(operation.finalize()?);
        Ok(())
    }

    fn product(&mut self, [a, b, c]: [&Part; 3]) -> Result<()> {
        const COMPUTE_TYPE: i32 = 1500;
        const A: i32 = 1520;
        let function = self
            .backend
            .descriptor(kind::MATMUL)?
            .code(COMPUTE_TYPE, types::DATA_TYPE, FLOAT)?
            .finalize()?;
        self.push(kind::MATMUL_OPERATION, (A..).zip([a, b, c, &function]))
    }

    fn reduce(&mut self, operator: i32, dims: [usize; 4], x: &Part) -> Result<Part> {
        const OPERATOR: i32 = 1600;
        const COMPUTE_TYPE: i32 = 1601;
        const X: i32 = 1610;
        let function = self.backend.descriptor(kind::REDUCTION)?.code(
            OPERATOR,
            types::REDUCTION_OPERATOR,
            operator,
        )?;
        let (function, y) = (
            function.code(COMPUTE_TYPE, types::DATA_TYPE, FLOAT)?.finalize()?,
            self.intermediate(dims, FLOAT)?,
        );
        self.push(kind::REDUCTION_OPERATION, (X..).zip([x, &y, &function])).map(|()| y)
    }

    /// The two types are those of the arithmetic and of the result.
    fn pointwise(
        &mut self,
        mode: i32,
        axis: Option<i64>,
        [precision, element]: [i32; 2],
        dims: [usize; 4],
        operands: &[&Part],
    ) -> Result<Part> {
        const AXIS: i32 = 9;
        const FUNCTION: i32 = 750;
        const Y: i32 = 753;
        const OPERANDS: [i32; 3] = [751, 752, 758];
        let function = super::lower::pointwise_function(self.backend, mode, precision)?;
        let function =
            if let Some(axis) = axis { function.integers(AXIS, &[axis])? } else { function }
                .finalize()?;
        let y = self.intermediate(dims, element)?;
        let parts = OPERANDS
            .into_iter()
            .zip(operands.iter().copied())
            .chain([(FUNCTION, &function), (Y, &y)]);
        self.push(kind::POINTWISE_OPERATION, parts).map(|()| y)
    }
}
