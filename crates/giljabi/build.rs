//! Tells the library whether it is compiled with no optimisation.
//!
//! The vector code of block search must be inlined into one function for each instruction set. With no optimisation, such
//! a function keeps every temporary on the stack, which takes megabytes. So in that case the code is not inlined.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-check-cfg=cfg(unoptimised)");
    if std::env::var("OPT_LEVEL").is_ok_and(|level| level == "0") {
        println!("cargo::rustc-cfg=unoptimised");
    }
}
