//! Puts `watch.c` between the instrumented code and libFuzzer, where the linker can do that.

fn main() {
    println!("cargo::rerun-if-changed=watch.c");
    if std::env::var("CARGO_CFG_TARGET_OS").is_ok_and(|system| system == "linux") {
        for kind in ["cmp", "const_cmp"] {
            for bytes in [1, 2, 4, 8] {
                println!("cargo::rustc-link-arg=-Wl,--wrap=__sanitizer_cov_trace_{kind}{bytes}");
            }
        }
    }
    cc::Build::new().file("watch.c").opt_level(2).compile("watch");
}
