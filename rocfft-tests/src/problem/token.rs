//! Upstream's one-word spelling of a problem, which is also the last part of a case's name.

use std::fmt::{self, Display, Formatter};
use std::str::FromStr;

use anyhow::{Context, Error, Result, anyhow, ensure};

use super::{ArrayType, Brick, Kind, Placement, Precision, Problem, Side};

/// The factor that `_scale` stands for, since a token carries none.
const TOKEN_SCALE: f64 = 0.1239;

/// The longest token that is read: room for several hundred bricks.
const MAX_BYTES: usize = 1 << 16;

/// An enumeration with one spelling for each value.
pub(crate) trait Word: Copy + PartialEq + 'static {
    /// Every value, in the order in which upstream's options number them.
    const WORDS: &'static [(Self, &'static str)];

    fn word(self) -> &'static str {
        Self::WORDS.iter().find(|(value, _)| *value == self).map_or("", |(_, word)| word)
    }

    fn choices() -> String {
        Self::WORDS.iter().map(|(_, word)| *word).collect::<Vec<_>>().join(", ")
    }
}

impl Word for Kind {
    const WORDS: &'static [(Self, &'static str)] = &[
        (Self::ComplexForward, "complex_forward"),
        (Self::ComplexInverse, "complex_inverse"),
        (Self::RealForward, "real_forward"),
        (Self::RealInverse, "real_inverse"),
    ];
}

impl Word for Precision {
    const WORDS: &'static [(Self, &'static str)] =
        &[(Self::Half, "half"), (Self::Single, "single"), (Self::Double, "double")];
}

impl Word for Placement {
    const WORDS: &'static [(Self, &'static str)] =
        &[(Self::InPlace, "ip"), (Self::OutOfPlace, "op")];
}

impl Word for ArrayType {
    const WORDS: &'static [(Self, &'static str)] = &[
        (Self::ComplexInterleaved, "CI"),
        (Self::ComplexPlanar, "CP"),
        (Self::Real, "R"),
        (Self::HermitianInterleaved, "HI"),
        (Self::HermitianPlanar, "HP"),
    ];
}

/// Picks the input's or the output's spelling of a key.
fn key(side: Side, keys: [&'static str; 2]) -> &'static str {
    keys[side as usize]
}

const FIELD: [&str; 2] = ["ifield", "ofield"];
const STRIDE: [&str; 2] = ["istride", "ostride"];
const DISTANCE: [&str; 2] = ["idist", "odist"];
const OFFSET: [&str; 2] = ["ioffset", "ooffset"];

fn write_numbers(f: &mut Formatter<'_>, key: &str, numbers: &[usize]) -> fmt::Result {
    write!(f, "_{key}")?;
    numbers.iter().try_for_each(|number| write!(f, "_{number}"))
}

impl Problem {
    fn undivided_sides(&self) -> Vec<Side> {
        Side::BOTH.into_iter().filter(|&side| self.layout(side).bricks.is_empty()).collect()
    }
}

impl Display for Problem {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(self.kind.word())?;
        write_numbers(f, "len", &self.lengths)?;
        write!(f, "_{}_{}_batch_{}", self.precision.word(), self.placement.word(), self.batch)?;
        for side in Side::BOTH {
            let layout = self.layout(side);
            if layout.bricks.is_empty() {
                write_numbers(f, key(side, STRIDE), &layout.strides)?;
                write!(f, "_{}", layout.array.word())?;
            } else {
                write!(f, "_{}", key(side, FIELD))?;
            }
            for brick in &layout.bricks {
                write_numbers(f, "brick_lower", &brick.lower)?;
                write_numbers(f, "upper", &brick.upper)?;
                write_numbers(f, "stride", &brick.strides)?;
                if brick.rank != 0 {
                    write!(f, "_rank_{}", brick.rank)?;
                }
                write!(f, "_dev_{}", brick.device)?;
            }
        }
        let sides = self.undivided_sides();
        for &side in &sides {
            write_numbers(f, key(side, DISTANCE), &[self.layout(side).distance])?;
        }
        for &side in &sides {
            write_numbers(f, key(side, OFFSET), &self.layout(side).offsets)?;
        }
        if self.callbacks {
            f.write_str("_CB")?;
        }
        if self.scale != 1.0 {
            f.write_str("_scale")?;
        }
        if self.gpus > 1 {
            write!(f, "_multigpu_{}", self.gpus)?;
        }
        Ok(())
    }
}

/// The unread end of a token.
struct Reader<'a>(&'a str);

impl Reader<'_> {
    fn accept(&mut self, word: &str) -> bool {
        let rest = self.0.strip_prefix(word);
        let rest = rest.and_then(|rest| rest.strip_prefix('_').or(rest.is_empty().then_some("")));
        rest.inspect(|rest| self.0 = rest).is_some()
    }

    fn next_word(&self) -> &str {
        self.0.split('_').next().unwrap_or_default()
    }

    fn unexpected(&self, wanted: &str) -> Error {
        match self.0 {
            "" => anyhow!("expected {wanted}, but the token ends"),
            rest => anyhow!("expected {wanted} at `{rest:.40}`"),
        }
    }

    fn choice<T: Word>(&mut self) -> Result<T> {
        let found = T::WORDS.iter().find(|(_, word)| self.accept(word));
        found
            .map(|(value, _)| *value)
            .ok_or_else(|| self.unexpected(&format!("one of {}", T::choices())))
    }

    fn numbers(&mut self, key: &str) -> Result<Vec<usize>> {
        ensure!(self.accept(key), self.unexpected(&format!("`{key}`")));
        let mut numbers = Vec::new();
        while self.0.starts_with(|c: char| c.is_ascii_digit()) {
            let word = self.next_word().to_owned();
            numbers.push(word.parse().with_context(|| format!("`{word:.40}` is no valid {key}"))?);
            self.accept(&word);
        }
        ensure!(!numbers.is_empty(), self.unexpected(&format!("a number after `{key}`")));
        Ok(numbers)
    }

    fn number(&mut self, key: &str) -> Result<usize> {
        let numbers = self.numbers(key)?;
        ensure!(numbers.len() == 1, "`{key}` takes one number, not {}", numbers.len());
        Ok(numbers[0])
    }

    fn optional_number(&mut self, key: &str, default: usize) -> Result<usize> {
        if self.next_word() == key { self.number(key) } else { Ok(default) }
    }

    fn bricks(&mut self) -> Result<Vec<Brick>> {
        let mut bricks = Vec::new();
        while bricks.is_empty() || self.next_word() == "brick" {
            bricks.push(Brick {
                lower: self.numbers("brick_lower")?,
                upper: self.numbers("upper")?,
                strides: self.numbers("stride")?,
                rank: self.optional_number("rank", 0)?,
                device: self.number("dev")?,
            });
        }
        Ok(bricks)
    }
}

impl FromStr for Problem {
    type Err = Error;

    /// Reads and [validates](Problem::validate) a token of at most 64 KiB.
    fn from_str(token: &str) -> Result<Self> {
        ensure!(token.len() <= MAX_BYTES, "a token has at most {MAX_BYTES} bytes");
        let mut reader = Reader(token.trim());
        let kind = reader.choice()?;
        let lengths = reader.numbers("len")?;
        ensure!(lengths.len() <= 3, "a transform has 1 to 3 lengths, not {}", lengths.len());
        let (precision, placement) = (reader.choice()?, reader.choice()?);
        let mut problem =
            Self::packed(kind, &lengths, precision, placement, reader.number("batch")?);
        for side in Side::BOTH {
            let layout = problem.layout_mut(side);
            if reader.accept(key(side, FIELD)) {
                layout.bricks = reader.bricks()?;
                continue;
            }
            layout.strides = reader.numbers(key(side, STRIDE))?;
            if !reader.accept("UN") {
                layout.array = reader.choice()?;
            }
        }
        let sides = problem.undivided_sides();
        for &side in &sides {
            let strides = problem.layout(side).strides.clone();
            problem.set_strides(side, &strides, reader.number(key(side, DISTANCE))?);
        }
        for &side in &sides {
            problem.set_offsets(side, &reader.numbers(key(side, OFFSET))?)?;
        }
        problem.callbacks = reader.accept("CB");
        if reader.accept("scale") {
            problem.scale = TOKEN_SCALE;
        }
        problem.gpus = reader.optional_number("multigpu", 1)?.max(1);
        ensure!(reader.0.is_empty(), reader.unexpected("the end of the token"));
        problem.validate()?;
        Ok(problem)
    }
}

impl Problem {
    /// Sets the offsets of `side` from a list as users give it: the second may be left out.
    pub(crate) fn set_offsets(&mut self, side: Side, offsets: &[usize]) -> Result<()> {
        ensure!(offsets.len() <= 2, "`{}` takes at most two numbers", key(side, OFFSET));
        self.layout_mut(side).offsets[..offsets.len()].copy_from_slice(offsets);
        Ok(())
    }
}
