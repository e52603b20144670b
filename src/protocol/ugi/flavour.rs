//! UGI or UCI.

/// Which handshake was made. It decides the unit of `mate`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Flavour {
    #[default]
    Ugi,
    Uci,
}
