#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| banrye::internal::fuzz_readers(bytes));
