//! Fuzzes [`ninefold_fuzz::commands`].
#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    ninefold_fuzz::commands(input);
});
