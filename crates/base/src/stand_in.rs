//! A stand-in answers for a command or member that is not modelled, so that the script can go on.

use ecow::EcoString;
use serde::{Deserialize, Serialize};

use crate::clock::Nanos;
use crate::source::Span;

/// The first use of a command or library function that is not modelled.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct StandInUse {
    pub name: EcoString,
    pub span: Option<Span>,
    pub cost: Nanos,
    /// What it returned, as SQF prints it. Empty for nothing.
    pub result: EcoString,
}
