//! The data that comes with the engine: its networks and opening trees.

use std::borrow::Cow;
use std::sync::OnceLock;

/// One file, and what is made of it when it is first needed.
pub(crate) struct Asset<T> {
    #[cfg(not(all(target_family = "wasm", feature = "unstable")))]
    pub bytes: &'static [u8],
    /// The web package keeps the files beside its module, so that a page fetches only what it uses.
    #[cfg(all(target_family = "wasm", feature = "unstable"))]
    pub path: &'static str,
    pub opened: OnceLock<T>,
}

/// The asset at a path below `src`.
macro_rules! asset {
    ($path:literal) => {
        $crate::assets::Asset {
            #[cfg(not(all(target_family = "wasm", feature = "unstable")))]
            bytes: include_bytes!(concat!(env!("CARGO_MANIFEST_DIR"), "/src/", $path)),
            #[cfg(all(target_family = "wasm", feature = "unstable"))]
            path: $path,
            opened: std::sync::OnceLock::new(),
        }
    };
}
pub(crate) use asset;

impl<T> Asset<T> {
    pub fn get(&self, open: impl FnOnce(Cow<'static, [u8]>) -> T) -> &T {
        // A fetch that fails throws, which must not leave the lock held.
        self.opened.get().unwrap_or_else(|| {
            let bytes = self.bytes();
            self.opened.get_or_init(|| open(bytes))
        })
    }

    #[cfg(not(all(target_family = "wasm", feature = "unstable")))]
    fn bytes(&self) -> Cow<'static, [u8]> {
        self.bytes.into()
    }

    #[cfg(all(target_family = "wasm", feature = "unstable"))]
    fn bytes(&self) -> Cow<'static, [u8]> {
        FETCH.get().expect("the host has called `set_fetch`")(self.path).into()
    }
}

#[cfg(all(target_family = "wasm", feature = "unstable"))]
static FETCH: OnceLock<fn(&str) -> Vec<u8>> = OnceLock::new();

/// Names the function that gets a file, given its path below `src`.
#[cfg(all(target_family = "wasm", feature = "unstable"))]
pub fn set_fetch(fetch: fn(&str) -> Vec<u8>) {
    FETCH.get_or_init(|| fetch);
}
