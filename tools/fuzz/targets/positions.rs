//! Fuzzes [`ninefold_fuzz::positions`].
#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    ninefold_fuzz::positions(input);
});
