//! Fuzzes [`ninefold_fuzz::training`].
#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    ninefold_fuzz::training(input);
});
