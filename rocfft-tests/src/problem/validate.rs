//! Refuses problems that have no meaning, with the reason.

use anyhow::{Context, Result, bail, ensure};

use super::{ArrayType, Placement, Problem, Side, Word, addresses_are_distinct};

/// The most elements in a side or its buffer. It keeps every later product within 64 bits.
const MAX_ELEMENTS: u128 = 1 << 48;

impl Problem {
    /// Checks that the layouts fit the transform and that no two elements share an address.
    pub fn validate(&self) -> Result<()> {
        let rank = self.lengths.len();
        ensure!((1..=3).contains(&rank), "a transform has 1 to 3 lengths, not {rank}");
        let elements = (self.lengths.iter())
            .fold(self.batch as u128, |product, &length| product.saturating_mul(length as u128));
        ensure!(elements > 0, "lengths and batch must be at least 1");
        ensure!(elements <= MAX_ELEMENTS, "the transform has more than 2^48 elements");
        ensure!(self.scale.is_normal(), "the scale factor must be finite and not zero");
        ensure!(!(self.callbacks && self.is_planar()), "callbacks need interleaved arrays");
        ensure!(!(self.callbacks && self.is_distributed()), "callbacks cannot be used with bricks");
        self.validate_side(Side::Input).context("the input layout is not valid")?;
        self.validate_side(Side::Output).context("the output layout is not valid")?;
        if self.placement == Placement::InPlace {
            self.validate_sharing().context("the layouts cannot be used in place")?;
        }
        Ok(())
    }

    fn validate_side(&self, side: Side) -> Result<()> {
        let layout = self.layout(side);
        let usual = self.kind.interleaved(side);
        ensure!(
            [usual, usual.planar()].contains(&layout.array),
            "{} takes {} here, not {}",
            self.kind.word(),
            usual.word(),
            layout.array.word()
        );
        let shape = self.shape(side);
        if layout.bricks.is_empty() {
            let strides = [&[layout.distance], &layout.strides[..]].concat();
            let (given, rank) = (layout.strides.len(), self.lengths.len());
            ensure!(given == rank, "it has {given} strides for {rank} lengths");
            return validate_array(&shape, &strides, layout.offsets[0].max(layout.offsets[1]));
        }
        ensure!(!layout.array.is_planar(), "bricks are interleaved");
        let mut covered = 0;
        for (index, brick) in layout.bricks.iter().enumerate() {
            let axes = shape.len();
            let fits = |axis: usize| {
                brick.lower[axis] < brick.upper[axis] && brick.upper[axis] <= shape[axis]
            };
            ensure!(
                [&brick.lower, &brick.upper, &brick.strides].iter().all(|list| list.len() == axes),
                "brick {index} needs {axes} numbers in each list, the first for the batch"
            );
            ensure!((0..axes).all(fits), "brick {index} is empty or reaches outside {shape:?}");
            if let Some(other) = layout.bricks[..index].iter().position(|b| b.intersects(brick)) {
                bail!("bricks {other} and {index} overlap");
            }
            validate_array(&brick.extents(), &brick.strides, 0)?;
            covered += brick.extents().iter().product::<usize>();
        }
        ensure!(covered == shape.iter().product::<usize>(), "the bricks do not cover {shape:?}");
        Ok(())
    }

    fn validate_sharing(&self) -> Result<()> {
        if self.is_distributed() {
            let homes = |side| -> Vec<_> {
                self.layout(side).bricks.iter().map(|brick| (brick.rank, brick.device)).collect()
            };
            let same = homes(Side::Input) == homes(Side::Output);
            ensure!(same, "both sides need the same number of bricks, on the same devices");
            return Ok(());
        }
        let (wide, narrow) = match self.input.array {
            ArrayType::Real => (&self.output, &self.input),
            _ => (&self.input, &self.output),
        };
        ensure!(wide.array.is_planar() == narrow.array.is_planar(), "only one side is planar");
        let ratio = wide.array.components() / narrow.array.components();
        let same = |wide: usize, narrow: usize| wide * ratio == narrow;
        let mut matched = self.lengths.len();
        if self.kind.is_real() {
            matched -= 1;
            let unit = wide.strides[matched] == 1 && narrow.strides[matched] == 1;
            ensure!(unit, "the fastest axis of a real transform needs stride 1");
        }
        let planes = if wide.array.is_planar() { 2 } else { 1 };
        ensure!(
            (0..matched).all(|axis| same(wide.strides[axis], narrow.strides[axis]))
                && (self.batch == 1 || same(wide.distance, narrow.distance))
                && (0..planes).all(|plane| same(wide.offsets[plane], narrow.offsets[plane])),
            "strides, distances and offsets must cover the same bytes on both sides"
        );
        Ok(())
    }
}

fn validate_array(extents: &[usize], strides: &[usize], offset: usize) -> Result<()> {
    let reach =
        (extents.iter().zip(strides)).map(|(&n, &step)| (n - 1).max(1) as u128 * step as u128);
    ensure!(reach.sum::<u128>() + offset as u128 <= MAX_ELEMENTS, "it spans over 2^48 elements");
    match addresses_are_distinct(extents, strides) {
        Some(true) => Ok(()),
        Some(false) => bail!("two elements share an address"),
        None => {
            bail!("its strides are too entangled to show that no two elements share an address")
        }
    }
}
