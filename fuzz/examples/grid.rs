#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| repop::internal::fuzz::grid(bytes));
