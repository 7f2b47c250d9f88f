//! Seeded kernels whose integer results no order of threads can change, for warps of 32.
//!
//! They come in three families: with no shared memory and only their place in the grid, with
//! barriers and atomics, and with warp operations too. The first two are written in the ways that
//! the translation splits, and in ways that it must not.

use std::fmt::Write;
use std::ops::Range;

use anyhow::Result;
use fastrand::Rng;
use hip_build::Env;
use hip_runtime::{Device, Launch};

/// The length of the input, a power of two.
const INPUTS: usize = 4096;
/// The first outputs are counters that any thread may update.
const COUNTERS: usize = 8;

const HELPERS: &str = "
__device__ void bump(unsigned& x, unsigned by) { x += by; }
__device__ unsigned mix(unsigned x) { return (x ^ x >> 15) * 0x2c1b3c6du; }
";

#[derive(Clone, Copy, PartialEq)]
enum Family {
    Flat,
    Barriers,
    Warps,
}

struct Kernel {
    random: Rng,
    family: Family,
    grid: [u32; 2],
    block: [u32; 3],
    /// How many of a block's threads have not returned.
    live: u32,
    /// The values that an expression may read.
    names: Vec<String>,
    serial: u32,
}

impl Kernel {
    fn new(seed: u64) -> Self {
        let mut random = Rng::with_seed(seed);
        let block = match random.u32(..5) {
            0 => [32 << random.u32(..6), 1, 1],
            1 => [random.u32(1..=1024), 1, 1],
            2 => [random.u32(1..=70), 1, 1],
            3 => [random.u32(1..=33), random.u32(2..=17), 1],
            _ => [random.u32(1..=11), random.u32(1..=7), random.u32(2..=5)],
        };
        Self {
            family: [Family::Flat, Family::Barriers, Family::Barriers, Family::Warps]
                [seed as usize % 4],
            grid: [random.u32(1..=7), random.u32(1..=3)],
            block,
            live: block.iter().product(),
            names: ["a", "b", "g", "n"].map(String::from).into(),
            serial: 0,
            random,
        }
    }

    fn pick<'a>(&mut self, choices: &[&'a str]) -> &'a str {
        choices[self.random.u32(..choices.len() as u32) as usize]
    }

    fn value(&mut self) -> String {
        self.names[self.random.u32(..self.names.len() as u32) as usize].clone()
    }

    fn expression(&mut self) -> String {
        let (x, y, c) = (self.value(), self.value(), self.random.u32(1..32));
        match self.random.u32(..6) {
            0 => format!("{x} * {c}u + {y}"),
            1 => format!("in[({x} + {c}u) & {}]", INPUTS - 1),
            2 => format!("mix({x} + {y})"),
            3 => format!("({x} + 0u < {y} + 0u ? {x} + 0u : {c}u)"),
            4 => format!("({x} + 0u) / {c}u"),
            _ => format!("(({x} + 0u) << {c} ^ {y})"),
        }
    }

    /// A few statements in a scope of their own, which also has `counter` if that is not empty.
    fn scope(&mut self, counter: &str, depth: u32, together: bool) -> String {
        let outer = self.names.len();
        self.names.extend((!counter.is_empty()).then(|| counter.into()));
        let count = if depth == 0 { self.random.u32(3..7) } else { self.random.u32(1..3) };
        let body: String = (0..count).map(|_| self.statement(depth, together) + "\n").collect();
        self.names.truncate(outer);
        body
    }

    /// `together` if all of a block's live threads get here.
    fn statement(&mut self, depth: u32, together: bool) -> String {
        self.serial += 1;
        let name = format!("v{}", self.serial);
        match self.random.u32(..10) {
            0..=2 if depth < 2 => self.control(&name, depth + 1, together),
            3..=5 if together && self.family == Family::Warps => self.warp_step(),
            3..=7 if together && self.family != Family::Flat => self.block_step(&name, depth),
            _ => self.private_step(name),
        }
    }

    fn control(&mut self, i: &str, depth: u32, together: bool) -> String {
        let (c, own) = (self.random.u32(1..5), if self.family == Family::Flat { "x" } else { "t" });
        let (head, counter, together) = match self.random.u32(..8) {
            0 => (format!("for (int {i} = 0; {i} < {c}; ++{i})"), i, together),
            1 => (format!("for (unsigned {i} = n; {i} > {c}; {i} /= 3)"), i, together),
            2 => (format!("if ((blockIdx.y + {c}) % 2)"), "", together),
            3 => (format!("for (int {i} = {own}; {i} < {}; {i} += blockDim.x)", c * 41), i, false),
            4 => (format!("for (unsigned {i} = a % 4; {i} > 0; {i}--)"), i, false),
            5 => (format!("if ({own} < {} && {own} > 1 || g >= 900)", c * 19), "", false),
            6 => (format!("if (b % 3 == 0) b += {c}; else"), "", false),
            _ => (String::new(), "", together),
        };
        format!("{head} {{\n{}}}", self.scope(counter, depth, together))
    }

    fn private_step(&mut self, name: String) -> String {
        let (to, e, c) = (self.pick(&["a", "b"]), self.expression(), self.random.u32(1..9));
        let (text, readable) = match self.random.u32(..12) {
            0 => (format!("unsigned {name} = {e};"), name),
            1 => (format!("const unsigned {name} = g * {c} + blockDim.x;"), name),
            2 => (format!("unsigned {name}[2] = {{{e}, a}}; {name}[b & 1] += {c};"), name + "[1]"),
            3 => {
                (format!("unsigned {name}x = g, *{name} = &{name}x; *{name} += {e};"), name + "[0]")
            }
            4 => (format!("unsigned {name} = g + {c}; bump({name}, {e});"), name),
            5 => (format!("auto {name} = {e}; {to} ^= {name};"), name),
            6 => return format!("in += {};", c % 2),
            7 => return format!("atomicAdd(&out[{}], {e});", c % 4),
            8 => return format!("atomicMax(&out[4 + {}], {e});", c % 4),
            _ => return format!("{to} {} {e};", self.pick(&["+=", "^=", "-="])),
        };
        self.names.push(readable);
        text
    }

    fn block_step(&mut self, i: &str, depth: u32) -> String {
        let (to, e, c) = (self.pick(&["a", "b"]), self.expression(), self.random.u32(1..99));
        let (live, sync) = (self.live, "__syncthreads();");
        match self.random.u32(..7) {
            0 => format!(
                "s[t] = {e}; {sync}
                for (int {i} = 512; {i} > 0; {i} >>= 1) {{
                    if (t < {i} && t + {i} < {live}) s[t] += s[t + {i}];
                    {sync}
                }}
                {to} += s[0]; {sync}"
            ),
            1 => {
                let atomic = self.pick(&["atomicAdd", "atomicMax", "atomicXor", "atomicOr"]);
                format!(
                    "s[t] = {c}; {sync} {atomic}(&s[b % {live} / 9], {e}); {sync}
                    {to} += s[t / 9]; {sync}"
                )
            }
            2 if depth == 0 && live > 1 => {
                self.live = self.random.u32(1..live);
                format!("if (t >= {}) return;", self.live)
            }
            3 if self.family == Family::Warps => {
                format!(
                    "{to} += __syncthreads_count({e} & 1) + 2 * __syncthreads_or(a % 256 == 0);"
                )
            }
            _ => format!("s[t] = {e}; {sync} {to} += s[(t * {c} + 5) % {live}]; {sync}"),
        }
    }

    fn warp_step(&mut self) -> String {
        let (to, e, by) = (self.pick(&["a", "b"]), self.expression(), self.random.u32(..20));
        let width = 2 << self.random.u32(..5);
        let lanes = format!("(t / 32 < {0} / 32 ? ~0u : (1u << {0} % 32) - 1)", self.live);
        // A shuffle from a lane that takes no part gives anything, so its result is dropped.
        let shuffle = |form: &str, source: String| {
            let call = format!("__shfl{form}_sync(m, unsigned({e}), {by}, {width})");
            format!("unsigned got = {call}; if (m >> ({source}) % 32 & 1) {to} += got;")
        };
        let operation = match self.random.u32(..8) {
            0 => shuffle("", format!("t / {width} * {width} + {by} % {width}")),
            1 => shuffle("_up", format!("t % {width} >= {by} ? t - {by} : t")),
            2 => shuffle("_down", format!("t % {width} + {by} < {width} ? t + {by} : t")),
            3 => shuffle("_xor", format!("t ^ {by}")),
            4 => format!("{to} += unsigned(__ballot_sync(m, {e} & 2));"),
            5 => format!("{to} += __any_sync(m, {e} % 16 == 0) + 2 * __all_sync(m, a % 16);"),
            6 => format!("{to} += unsigned(__match_any_sync(m, unsigned({e}) % 5));"),
            _ => format!("{to} += __reduce_add_sync(m, unsigned({e}));"),
        };
        match self.random.bool() {
            true => format!("{{ unsigned m = {lanes}; {operation} }}"),
            false => format!(
                "{{ bool in_group = b % 3; unsigned m = __ballot_sync({lanes}, in_group);
                if (in_group) {{ {operation} }} }}"
            ),
        }
    }

    fn source(&mut self, seed: u64) -> String {
        let indices = match self.family {
            Family::Flat => {
                "int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
                const unsigned g = (y * blockDim.z + threadIdx.z) * gridDim.x * blockDim.x + x;"
            }
            _ => {
                "__shared__ unsigned s[1024];
                int t = (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
                unsigned g = (blockIdx.y * gridDim.x + blockIdx.x) * 1024 + t;"
            }
        };
        let body = self.scope("", 0, true);
        format!(
            "extern \"C\" __global__ void __launch_bounds__(1024)
            k{seed}(const unsigned* in, unsigned* out, unsigned n) {{
            {indices}\nunsigned a = in[g % 4096], b = g;\n{body}out[{COUNTERS} + g] = a ^ mix(b);\n}}\n"
        )
    }
}

/// The source of the kernels with these seeds.
pub fn source(seeds: Range<u64>) -> String {
    seeds.fold(HELPERS.to_owned(), |text, seed| text + &Kernel::new(seed).source(seed))
}

/// Runs the kernels with these seeds. Each gets a line: its seed, and a hash of its output.
pub fn run(device: &Device, seeds: Range<u64>) -> Result<String> {
    let module = crate::load(device, Env::current(), "generated.hip", &source(seeds.clone()), &[])?;
    let stream = device.stream()?;
    // Twice as long as kernels index it, since they may step their pointer.
    let inputs: Vec<u32> = (0..2 * INPUTS as u32).map(|i| i.wrapping_mul(0x9e37_79b9)).collect();
    let input = stream.upload(&inputs)?;
    let mut lines = String::new();
    for seed in seeds {
        let Kernel { grid: [x, y], block, .. } = Kernel::new(seed);
        let mut output = stream.zeros::<u32>(COUNTERS + (x * y) as usize * 1024)?;
        let (mut from, mut to, mut n) = (input.as_ptr(), output.as_mut_ptr(), 20 + seed as u32 % 9);
        let mut arguments = [(&raw mut from).cast(), (&raw mut to).cast(), (&raw mut n).cast()];
        let function = module.function(&format!("k{seed}"))?;
        // SAFETY: these are the kernel's parameters, and the buffers are as long as it needs.
        unsafe { function.launch(&stream, Launch::new((x, y), block), &mut arguments) }?;
        let mix = |hash: u64, &word: &u32| (hash ^ u64::from(word)).wrapping_mul(0x100_0000_01b3);
        writeln!(lines, "{seed} {:016x}", stream.download(&output)?.iter().fold(1, mix))?;
    }
    Ok(lines)
}
