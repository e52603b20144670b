//! Fuzzes [`ninefold_fuzz::records`].
#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    ninefold_fuzz::records(input);
});
