//! Fuzzes [`ninefold_fuzz::pgn`].
#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    ninefold_fuzz::pgn(input);
});
