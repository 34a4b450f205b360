#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| banrye::internal::fuzz_statement(text));
