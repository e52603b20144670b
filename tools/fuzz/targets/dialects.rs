//! Fuzzes [`ninefold_fuzz::dialects`].
#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    ninefold_fuzz::dialects(input);
});
