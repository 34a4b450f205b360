//! Keeps this crate's own comparisons from libFuzzer, where they would take over half of a
//! described target's time.
//!
//! cargo-fuzz instruments every crate, and Rust cannot exempt one. But it makes one object file of
//! each, and there a local symbol hides the hook of the same name. A solver's crate still calls
//! libFuzzer's.

#![allow(unsafe_code, reason = "only assembly can define a local symbol under a given name")]

std::arch::global_asm!(
    ".pushsection .text",
    ".p2align 4",
    ".irp hook, cmp1, cmp2, cmp4, cmp8, const_cmp1, const_cmp2, const_cmp4, const_cmp8, switch",
    "__sanitizer_cov_trace_\\hook:",
    ".endr",
    "ret",
    ".popsection",
);
