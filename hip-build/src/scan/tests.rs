use super::{Form, Scan, lexer};

/// Each kernel that is defined or instantiated, as `expression(parameter names)`.
fn kernels(text: &str) -> Vec<String> {
    let scan = Scan::new(text).unwrap();
    let usable = scan.kernels.iter().filter(|kernel| match kernel.form {
        Form::Plain => kernel.body.is_some(),
        Form::Template => false,
        Form::Instance => true,
    });
    usable
        .map(|kernel| {
            let names = kernel.parameters.iter().map(|p| scan.parameter_name(p.clone()));
            let names: Vec<_> = names.map(|name| name.unwrap_or("_")).collect();
            format!("{}({})", kernel.name.expression(), names.join(" "))
        })
        .collect()
}

/// Source fragments, with the kernel that each defines.
const FRAGMENTS: &[(&str, Option<&str>)] = &[
    ("__global__ void a ( void ) { }", Some("a()")),
    ("extern \"C\" __global__ void b ( const float * __restrict__ x , int ) { }", Some("b(x _)")),
    ("extern \"C\" { void __global__ __launch_bounds__ ( 8 ) c ( T t ) { } }", Some("c(t)")),
    ("namespace x :: y { namespace { __global__ void d ( x :: T ) { } } }", Some("x::y::d(_)")),
    ("__attribute__ ( ( global ) ) void e ( P < A , B > p , int n = 3 ) { }", Some("e(p n)")),
    ("template __global__ void f < float , 8 > ( float v [ 4 ] ) ;", Some("f<float, 8>(v)")),
    ("__global__ void x :: g ( unsigned long , const T ) noexcept { }", Some("x::g(_ _)")),
    ("template < class T , int N = 1 << 2 > __global__ void f ( T ) { }", None),
    ("__global__ void declared ( int ) ;", None),
    ("const char * s = \"__global__\\\"{\" , * r = R\"x(\"})x\" , c = '{' ;", None),
    ("struct S { S ( ) : a { 1'000 } { } int a ; } ;", None),
    ("bool operator < ( S , S ) { return 1 < 2 ; }", None),
    ("S & operator += ( S & s , int ) { return s ; }", None),
    ("S :: S ( int ) : a { 1 } , b ( 2 ) { }", None),
    ("namespace z = x :: y ; using namespace z ; constexpr bool l = N < 4 ;", None),
];

#[test]
fn kernels_are_found_in_any_order_and_spacing() {
    let gaps = [" ", "\t", "\r\n", "\n# 3 \"a {.h\" 1\n", "\n#pragma unroll (\n"];
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..500 {
        let (mut text, mut expected) = (String::new(), Vec::new());
        for _ in 0..8 {
            let (fragment, kernel) = FRAGMENTS[random.usize(..FRAGMENTS.len())];
            for token in fragment.split(' ') {
                text.extend([token, gaps[random.usize(..gaps.len())]]);
            }
            expected.extend(kernel);
        }
        assert_eq!(kernels(&text), expected, "{text}");
    }
}

#[test]
fn token_soup_gives_ranges_inside_the_text() {
    let mut words: Vec<_> = FRAGMENTS.iter().flat_map(|(text, _)| text.split(' ')).collect();
    words.extend(["\"", "'", "\\", "é", "R\"", "\n#", "__device__"]);
    let mut random = fastrand::Rng::with_seed(2);
    for _ in 0..5000 {
        let text: String = (0..random.usize(..40))
            .flat_map(|_| [words[random.usize(..words.len())], [" ", " ", ""][random.usize(..3)]])
            .collect();
        let scan = Scan::new(&text).unwrap();
        assert!(scan.tokens.iter().all(|token| &text[token.span()] == token.text));
        assert!(kernels(&text).len() <= text.matches("global").count());
    }
}

#[test]
fn defined_device_variables_are_found() {
    let text = "__constant__ float w[3] = {1, 2, 3}, bias; namespace n { __device__ P<1, 2> p{}; }
        extern __device__ int elsewhere; static __device__ int own = f(1); __device__ int f(int);";
    let scan = Scan::new(text).unwrap();
    let found: Vec<_> = scan.variables.iter().map(|v| (v.name.expression(), v.internal)).collect();
    let expected = [("w", false), ("bias", false), ("n::p", false), ("own", true)];
    assert_eq!(found, expected.map(|(name, internal)| (name.to_owned(), internal)));
}

#[test]
fn locations_follow_line_markers() {
    let text = "# 1 \"a.hip\"\nx\n# 40 \"b c.h\" 1\n\ny z\n";
    assert_eq!(lexer::location(text, text.find('x').unwrap()), "a.hip:1");
    assert_eq!(lexer::location(text, text.find('z').unwrap()), "b c.h:41");
}
