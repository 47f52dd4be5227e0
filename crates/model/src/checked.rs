//! The result of compiling a project without running it.

use tickscope_base::diagnostic::Diagnostic;
use tickscope_base::source::Sources;

#[derive(Debug, Default)]
pub struct Checked {
    pub sources: Sources,
    /// How many of the files are scripts.
    pub scripts: usize,
    /// How many of those have an error, in themselves or in what they include.
    pub failed: usize,
    pub diagnostics: Vec<Diagnostic>,
}
