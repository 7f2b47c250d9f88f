use super::translate;
use crate::scan::Scan;

/// The headers, as far as the translation looks into them.
const HEADERS: &str = "# 1 \"hip.h\" 1 3
namespace __hip_cpu { inline Thread thread() {} inline int lane() { return thread().rank(); } }
inline void __syncthreads() { __hip_cpu::thread(); }
inline int __lane_id() { return __hip_cpu::lane(); }
inline int atomicAdd(int*, int) { return __hip_cpu::thread(); }
# 1 \"k.hip\" 2
";

fn translated(source: &str) -> crate::Result<String> {
    let text = format!("{HEADERS}{source}");
    translate(&text, &Scan::new(&text)?, &[])
}

const WORK: &str =
    "template <class T, int N> __device__ void work(T* p, int n) { p[threadIdx.x] = N * n; }";

/// What comes before a kernel, its body, and how it is split, if at all.
const KERNELS: &[(&str, &str, Option<&str>)] = &[
    ("", "int i = blockIdx.x * blockDim.x + threadIdx.x; if (i < n) p[i] = 1;", Some("Strips")),
    ("", "p[threadIdx.x + size_t(blockDim.x) * blockIdx.x] = 1;", Some("Strips")),
    ("", "p[n * blockIdx.x * blockDim.x + threadIdx.x] = 1;", Some("Blocks")),
    ("", "p[blockIdx.x * blockDim.x + threadIdx.x * 2] = 1;", Some("Blocks")),
    ("", "p[(char)blockIdx.x * blockDim.x + threadIdx.x] = 1;", Some("Blocks")),
    ("", "for (int i = threadIdx.x; i < n; i += blockDim.x) p[i] = 1;", Some("Blocks")),
    ("", "for (int i = n; i > 0; i /= 2) { p[i] = 1; __syncthreads(); }", Some("Blocks")),
    ("", "if (threadIdx.x < n) { __syncthreads(); }", Some("Blocks")),
    ("", "atomicAdd(p, 1);", Some("Strips")),
    ("__device__ int f(int lane) { return lane; }", "*p = f(n);", Some("Strips")),
    ("int f() { return blockIdx.x * blockDim.x + threadIdx.x; }", "p[f()] = 1;", Some("Strips")),
    // Kernels that only call a function.
    (WORK, "work<T, 2>(p, n + 1);", Some("Blocks")),
    (WORK, "work<float, 2>(p, 1);", None),
    (WORK, "work<T, 2>(p, n); *p = 1;", None),
    ("__device__ void f(int* n, int p) { n[threadIdx.x] = p; }", "f(p, n);", Some("Blocks")),
    ("__device__ void f(int& n) { n = threadIdx.x; }", "f(n);", None),
    ("__device__ void f(int a) { g(a, threadIdx.x); } void g(int, int) {}", "f(n);", None),
    ("__device__ void f(int a) { g(threadIdx.x); } __device__ void f(long) {}", "f(n);", None),
    ("__device__ void f(int a, int b) { g(b, threadIdx.x); }", "f(n, a);", None),
    // Barriers that threads may not reach together.
    ("", "if (threadIdx.x < n) __syncthreads(); *p = 1;", None),
    ("", "for (int i = 0; i < *p; ++i) __syncthreads();", None),
    ("", "for (int i = 0; i < n; ++i) { i += *p; __syncthreads(); }", None),
    ("", "n -= threadIdx.x; for (int i = 0; i < n; ++i) __syncthreads();", None),
    ("", "int& r = n; r = *p; if (n) __syncthreads(); *p = 1;", None),
    ("__device__ void f(int&) {}", "f(n); if (n) __syncthreads(); *p = 1;", None),
    (
        "\n# 1 \"k.hip\" 3\n__device__\n# 1 \"k.hip\"\nint v;",
        "if (v) __syncthreads(); v = 1;",
        None,
    ),
    // Code that needs the running thread.
    ("", "*p = atomicAdd(p, 1);", None),
    ("__device__ int f() { return __lane_id(); } __device__ int g() { return f(); }", "g();", None),
    ("int f(int) { return threadIdx.x; }", "f(1);", None),
    ("__device__ int elsewhere();", "elsewhere();", None),
    ("struct S { __device__ S() { __syncthreads(); } };", "T t;", None),
    ("__device__ S operator+(S a, S) { __syncthreads(); }", "*p = *p + *p;", None),
    ("__device__ void f() { __syncthreads(); } __device__ F table[] = {f};", "p->call();", None),
];

fn kernel(before: &str, body: &str) -> String {
    format!("{before} template <class T> __global__ void k(T* p, int n) {{ {body} }}")
}

#[test]
fn only_kernels_that_are_understood_are_split() {
    for &(before, body, expected) in KERNELS {
        let text = translated(&kernel(before, body)).unwrap();
        let grouping = text.split_once("Grouping::").and_then(|(_, rest)| rest.split('>').next());
        assert_eq!(grouping, expected, "{before} {body}");
    }
}

const LAUNCHES: [(&str, &str, &str); 7] = [
    ("", "k", "1,2"),
    ("if(c)", "::a::k<T<int>,(1>2)>", "dim3(1,2),n>>1,0,s"),
    ("else ", "(*table[i])", "1,Size<A<int>>::value"),
    ("if(c)", "(k)", "1,1"),
    ("return ", "p->kernels[2]", "1,1"),
    ("x:", "S<int>::template k<2>", "1,1"),
    ("a=1,", "pick(1).kernel", "{1,2},1"),
];

#[test]
fn launches_take_any_callee() {
    for (before, callee, sizes) in LAUNCHES {
        let text = translated(&format!("void f(){{{before}{callee}<<<{sizes}>>>(a,b);}}")).unwrap();
        let expected = format!("{{{before}(__hip_cpu::Launch({sizes}),{callee}(a,b));}}");
        assert!(text.replace(' ', "").contains(&expected.replace(' ', "")), "{text}");
    }
}

#[test]
fn malformed_extensions_are_reported_at_their_line() {
    for (source, message) in [
        ("\nvoid f() { k<<<1, 1>>(); }", "k.hip:2: error: expected `>>>(arguments)` after `<<<`"),
        ("__shared__ int a = 1;", "k.hip:1: error: a `__shared__` variable cannot have an"),
    ] {
        assert!(translated(source).unwrap_err().to_string().starts_with(message), "{source}");
    }
}

#[test]
fn damaged_sources_are_left_to_the_compiler() {
    let launch = "void f() { a::k<int><<<1, 1>>>(p); }";
    let shared = "extern __shared__ int d[]; __shared__ int s[2], t; atomicAdd(&s[0], 1);";
    let (mut random, mut split) = (fastrand::Rng::with_seed(3), 0);
    for _ in 0..5000 {
        let mut pick = || KERNELS[random.usize(..KERNELS.len())];
        let source = kernel(pick().0, &[shared, pick().1, pick().1].join("\n#pragma unroll\n"));
        let source = source + launch;
        let mut words: Vec<_> = Scan::new(&source).unwrap().tokens.iter().map(|t| t.text).collect();
        for _ in 0..random.usize(..4) {
            let (at, other) = (random.usize(..words.len()), random.usize(..words.len()));
            match random.u8(..8) {
                0 => words.truncate(at + 1),
                1 => drop(words.drain(..at)),
                2..5 => words[at] = words[other],
                _ => drop(words.drain(at.min(other)..at.max(other).min(at.min(other) + 3))),
            }
        }
        // Without the headers, so that tokens also meet the start of the text.
        let text = words.join(" ");
        let result = translate(&text, &Scan::new(&text).unwrap(), &[]);
        split += usize::from(result.is_ok_and(|text| text.contains("Grouping")));
    }
    assert!(split > 100, "only {split} kernels were whole enough to split");
}
