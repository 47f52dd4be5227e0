//! `--deny`: the findings that fail a command, and how much a run must have seen to pass.

use clap::Args;
use tickscope::insight::findings::Kind;
use tickscope::report::Extent;

#[derive(Args)]
pub struct Denial {
    /// Exit with 1 on a finding of this kind, or if code was left unreached. It can be repeated, or given a list
    #[arg(long, value_name = "KIND", value_delimiter = ',', value_parser = Kind::ALL.map(Kind::name))]
    deny: Vec<String>,
    /// Let --deny pass although code was left unreached, such as what waits for a player
    #[arg(long, requires = "deny")]
    allow_unreached: bool,
}

impl Denial {
    pub const UNSEEN: &str = "--deny cannot pass on code that never ran. Raise --frames, bring about what is waited \
                              for with a timed action, or add --allow-unreached.";

    pub fn denies(&self, kind: &str) -> bool {
        self.deny.iter().any(|denied| denied == kind)
    }

    /// Whether a run saw too little to be cleared of the denied findings.
    pub fn refuses(&self, extent: Extent) -> bool {
        extent == Extent::Partial && !self.deny.is_empty() && !self.allow_unreached
    }
}
