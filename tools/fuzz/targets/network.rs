//! Fuzzes [`ninefold_fuzz::network`].
#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    ninefold_fuzz::network(input);
});
