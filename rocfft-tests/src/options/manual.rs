//! The options that describe one problem.

use anyhow::{Context, Result, ensure};
use clap::Args;

use crate::problem::{ArrayType, Kind, Placement, Precision, Problem, Side, Word};

#[derive(Args, Debug)]
#[command(group = clap::ArgGroup::new("problem").args(["token", "length"]))]
pub(crate) struct Manual {
    /// The whole problem, as it appears in a case's name
    #[arg(long, conflicts_with = "Parts", value_parser = token)]
    token: Option<Problem>,
    #[command(flatten)]
    parts: Parts,
    /// Pass every element through a load and a store callback
    #[arg(long, requires = "problem")]
    callback: bool,
    /// Check that nothing is written between the output's elements
    #[arg(long, requires = "problem")]
    pub(crate) checkstride: bool,
    /// Check that two plans give the same bits, as --repro-db also does
    #[arg(long, requires = "problem")]
    pub(crate) bitwise: bool,
    /// Have the library multiply the result
    #[arg(long, value_name = "FACTOR", requires = "problem", allow_negative_numbers = true)]
    scalefactor: Option<f64>,
}

#[derive(Args, Debug)]
#[group(requires = "length")]
struct Parts {
    /// One to three lengths
    #[arg(long, value_name = "N", num_args = 1..=3, action = clap::ArgAction::Set)]
    length: Vec<usize>,
    /// 0 to 3, or complex_forward (the default), complex_inverse, real_forward, real_inverse
    #[arg(short = 't', long = "transformType", value_parser = word_or_number::<Kind>)]
    kind: Option<Kind>,
    /// half, single (the default) or double
    #[arg(long, value_parser = word::<Precision>)]
    precision: Option<Precision>,
    /// Transform out of place
    #[arg(short = 'o', long = "notInPlace")]
    out_of_place: bool,
    /// The number of transforms [default: 1]
    #[arg(short, long = "batchSize")]
    batch: Option<usize>,
    /// The input's array type: 0 to 4, or CI, CP, R, HI, HP
    #[arg(long, value_parser = word_or_number::<ArrayType>)]
    itype: Option<ArrayType>,
    /// The output's array type
    #[arg(long, value_parser = word_or_number::<ArrayType>)]
    otype: Option<ArrayType>,
    /// The input's strides; those of slower axes may be left out
    #[arg(long, value_name = "N", num_args = 1..=3, default_value = "1")]
    istride: Vec<usize>,
    /// The output's strides
    #[arg(long, value_name = "N", num_args = 1..=3, default_value = "1")]
    ostride: Vec<usize>,
    /// The distance between inputs; 0 leaves no gap
    #[arg(long, value_name = "N", default_value_t = 0)]
    idist: usize,
    /// The distance between outputs
    #[arg(long, value_name = "N", default_value_t = 0)]
    odist: usize,
    /// The input's offset; two if it is planar
    #[arg(long, value_name = "N", num_args = 1..=2)]
    ioffset: Vec<usize>,
    /// The output's offset
    #[arg(long, value_name = "N", num_args = 1..=2)]
    ooffset: Vec<usize>,
}

impl Manual {
    /// The valid problem that the options describe, if they describe one.
    pub(crate) fn problem(&self) -> Result<Option<Problem>> {
        let mut problem = match &self.token {
            Some(problem) => problem.clone(),
            None if self.parts.length.is_empty() => return Ok(None),
            None => self.parts.problem()?,
        };
        problem.callbacks |= self.callback;
        problem.scale = self.scalefactor.unwrap_or(problem.scale);
        problem.validate()?;
        ensure!(
            !self.checkstride || problem.placement == Placement::OutOfPlace,
            "--checkstride needs a transform that is not in place (-o)"
        );
        Ok(Some(problem))
    }
}

impl Parts {
    fn problem(&self) -> Result<Problem> {
        let mut problem = Problem::packed(
            self.kind.unwrap_or(Kind::ComplexForward),
            &self.length,
            self.precision.unwrap_or(Precision::Single),
            if self.out_of_place { Placement::OutOfPlace } else { Placement::InPlace },
            self.batch.unwrap_or(1),
        );
        for (side, array, strides, distance, offsets) in [
            (Side::Input, self.itype, &self.istride, self.idist, &self.ioffset),
            (Side::Output, self.otype, &self.ostride, self.odist, &self.ooffset),
        ] {
            problem.layout_mut(side).array = array.unwrap_or(problem.layout(side).array);
            problem.set_strides(side, strides, distance);
            problem.set_offsets(side, offsets)?;
        }
        Ok(problem)
    }
}

/// clap prints only the outermost error, so the causes are flattened into it.
fn token(text: &str) -> Result<Problem, String> {
    text.parse().map_err(|error| format!("{error:#}"))
}

fn word<T: Word>(text: &str) -> Result<T> {
    let found = T::WORDS.iter().find(|(_, word)| *word == text);
    found.map(|(value, _)| *value).with_context(|| format!("expected one of {}", T::choices()))
}

fn word_or_number<T: Word>(text: &str) -> Result<T> {
    let numbered = text.parse().ok().and_then(|number: usize| T::WORDS.get(number));
    numbered.map_or_else(|| word(text), |(value, _)| Ok(*value))
}
