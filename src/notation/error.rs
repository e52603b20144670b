//! The error of every reader.

use std::fmt::Display;

use super::text::quote;
use crate::game::SetupError;

/// Text that could not be read. The message names the token and the cause.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct ParseError(String);

impl ParseError {
    pub(crate) fn new(message: impl Into<String>) -> ParseError {
        ParseError(message.into())
    }

    /// `token` stands where `wanted` should.
    pub(crate) fn expected(wanted: &str, token: &str) -> ParseError {
        if token.is_empty() {
            ParseError(format!("{wanted} is missing"))
        } else {
            ParseError(format!("{} is not {wanted}", quote(token)))
        }
    }

    /// Says where the fault is.
    pub(super) fn within(self, place: impl Display) -> ParseError {
        ParseError(format!("in {place}: {self}"))
    }

    /// Says what to do about the fault.
    pub(super) fn with_advice(self, advice: impl Display) -> ParseError {
        ParseError(format!("{self}; {advice}"))
    }
}

impl From<SetupError> for ParseError {
    fn from(error: SetupError) -> ParseError {
        ParseError(error.to_string())
    }
}
