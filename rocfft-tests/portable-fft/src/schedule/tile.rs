//! The shape of a block: how many lines, how many threads, and where they sit in shared memory.

use bytemuck::Zeroable;

use super::Target;
use crate::pass::{Fusion, Phase, Stage, Tile};

/// The smallest piece of device memory that a GPU moves.
const SECTOR_BYTES: usize = 32;

/// A line of the cache, and also one word in each bank of shared memory.
const LINE_BYTES: usize = 128;

/// Tiles no larger than this leave room for three blocks on a multiprocessor.
const ROOMY_TILE_BYTES: usize = 72 << 10;

/// How one side of a pass lies in memory.
#[derive(Clone, Copy)]
pub(super) struct Access {
    /// Whether neighbouring lines are closer than a line's neighbouring elements.
    pub across: bool,
    pub element_bytes: usize,
    /// Whether elements must pass through shared memory, to meet others of their line.
    pub staged: bool,
}

impl Target {
    fn slot_bytes(&self) -> usize {
        2 * self.precision.bytes()
    }

    /// The longest line of which a tile can hold enough to fill `run_bytes` across them.
    fn longest_line(&self, run_bytes: usize) -> usize {
        let lines = if self.serial { 1 } else { run_bytes.div_ceil(self.slot_bytes()) };
        // Padding adds at most a slot a row, and a round of the banks.
        (self.shared_bytes / self.slot_bytes() / lines).saturating_sub(48)
    }

    /// The longest axis that takes one pass.
    pub(super) fn longest_axis(&self, across: bool) -> usize {
        self.longest_line(if across { SECTOR_BYTES } else { 1 })
    }

    /// The longest pass of an axis that takes several.
    pub(super) fn longest_part(&self) -> usize {
        self.longest_line(2 * SECTOR_BYTES)
    }

    pub(super) fn tile(
        &self,
        length: usize,
        line_count: usize,
        sides: [Access; 2],
        fusion: Fusion,
    ) -> Tile {
        let radices = self.radices(length);
        let first = radices.first().copied().unwrap_or(1);
        // A convolution runs the stages backwards too, and so ends where it began.
        let last =
            radices.last().copied().filter(|_| fusion != Fusion::Convolution).unwrap_or(first);
        let row = length / first;
        let across = sides.iter().any(|side| side.across);

        let (lines, workers) =
            if self.serial { (1, 1) } else { self.block(length, row, line_count, across) };

        // A stage can reach device memory itself if its threads together cover long enough runs.
        // The cache joins loads of part of a sector, but such stores each make their own trip.
        let phases =
            [(sides[0], first, false), (sides[1], last, true)].map(|(side, radix, stores)| {
                let [run, step] = [workers, length / radix].map(|count| count * side.element_bytes);
                let whole = run.is_multiple_of(SECTOR_BYTES) && step.is_multiple_of(SECTOR_BYTES);
                let least = if stores && !whole { 2 * LINE_BYTES } else { 2 * SECTOR_BYTES };
                let covers = side.across || run.min(step) >= least;
                let direct = self.specialized && length > 1 && covers && !side.staged;
                Phase { across: side.across.into(), direct: direct.into() }
            });

        let banks = LINE_BYTES / self.slot_bytes();
        let compute_across = sides.iter().all(|side| side.across);
        let row_padding = usize::from(!self.serial && row.is_multiple_of(2));
        let used = first * (row + row_padding);
        // Each line starts in the bank after the last that its neighbour's threads use. If each
        // uses one, any odd pitch does as well.
        let pitch = match if across { banks.div_ceil(lines) } else { workers } {
            1 => used | 1,
            shift => used + (shift + banks - used % banks) % banks,
        };

        let mut tile = Tile {
            length: length as u32,
            lines: lines as u32,
            workers: workers as u32,
            pitch: pitch as u32,
            padded_row: (row * row_padding) as u32,
            compute_across: compute_across.into(),
            fusion: fusion as u32,
            stage_count: radices.len() as u32,
            load: phases[0],
            store: phases[1],
            stages: Zeroable::zeroed(),
        };
        let (mut span, mut twiddles) = (tile.length, 0);
        for (index, &radix) in radices.iter().enumerate() {
            let radix = radix as u32;
            span /= radix;
            let leg = if index == 0 { span + row_padding as u32 } else { span };
            tile.stages[index] = Stage { radix, span, leg, twiddles };
            twiddles += span * radix.next_power_of_two().ilog2();
        }
        tile
    }

    /// The lines of a block on a GPU, and the threads of each, given how many it could keep busy.
    fn block(&self, length: usize, busy: usize, line_count: usize, across: bool) -> (usize, usize) {
        let mut lines = 128usize.div_ceil(busy);
        if across {
            lines = lines.next_power_of_two().max(LINE_BYTES / self.slot_bytes());
        }
        let run_bytes = |lines| lines * self.slot_bytes();
        while length > self.longest_line(run_bytes(lines))
            || run_bytes(lines) > 2 * SECTOR_BYTES && length * run_bytes(lines) > ROOMY_TILE_BYTES
        {
            lines /= 2;
        }
        lines = lines.min(line_count);
        // The general kernel's launch bounds; a specialized one's leave 128 registers a thread.
        let most_threads = if self.specialized { 512 } else { 256 };
        (lines, busy.div_ceil(busy.div_ceil(most_threads / lines)))
    }
}
