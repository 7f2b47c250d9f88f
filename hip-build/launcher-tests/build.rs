//! Builds the kernels that the tests launch.

use hip_build::Build;

fn main() {
    Build::new()
        .files(
            ["types", "names", "standard", "variables", "host_code"]
                .map(|name| format!("kernels/{name}.hip")),
        )
        .include("kernels/include")
        .define("GREETING", r#""two words; $HOME""#)
        .instantiate("shapes::fill<float, 3>", "fill_f32")
        .instantiate("shapes::fill<unsigned char, -1>", "fill_u8")
        .instantiate("sum<int, short, long long>", "sum3")
        .instantiate("pick<Left, Right, Left>", "pick_left")
        .instantiate("pick<Left, Right, Right>", "pick_right")
        .only("cpu", |build| build.define("PLATFORM_NUMBER", "1"))
        .only("nvidia", |build| build.define("PLATFORM_NUMBER", "2").file("kernels/plain.cu"))
        .only("amd", |build| build.define("PLATFORM_NUMBER", "3"))
        .compile("kernels");

    Build::new().files(["kernels/caller.hip", "kernels/callee.hip"]).compile("linked");
}
