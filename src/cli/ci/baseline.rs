//! The faults that a project has accepted for now. The file is meant to be committed, so it is sorted and has no line
//! numbers.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::Path;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use tickscope::limits::SCENARIO_BYTES;

use super::faults::{Fault, Identity};
use crate::disk;
use crate::load::LoadError;

const VERSION: u32 = 1;

#[derive(Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Baseline {
    version: u32,
    /// By the command that wrote them, so that several can share a file. One that several lines have is repeated.
    faults: BTreeMap<String, Vec<Identity>>,
}

impl Baseline {
    pub fn read(path: &Path, may_be_new: bool) -> Result<Self, Box<LoadError>> {
        let refuse = |why: &str, hint: &str| {
            let mut refusal = LoadError::about(path, why);
            refusal.error.hint = Some(hint.into());
            refusal
        };
        let text = match disk::read_text(path, SCENARIO_BYTES) {
            Err(_) if may_be_new && !path.exists() => String::new(),
            Err(why) => return Err(refuse(&why, "--update-baseline makes one from today's faults")),
            Ok(text) => text,
        };
        match serde_json::from_str::<Self>(&text) {
            _ if text.trim().is_empty() => Ok(Self { version: VERSION, ..Self::default() }),
            Ok(baseline) if baseline.version == VERSION => Ok(baseline),
            Ok(Self { version, .. }) => Err(refuse(&format!("is a baseline of version {version}"), "update Tickscope")),
            Err(error) => {
                Err(refuse(&format!("is not a baseline: {error}"), "name a new file, and add --update-baseline"))
            }
        }
    }

    pub fn replace(&mut self, command: &str, faults: &[Fault]) {
        let mut identities: Vec<_> = faults.iter().map(|fault| fault.identity.clone()).collect();
        identities.sort();
        self.faults.insert(command.into(), identities);
    }

    /// What one command has accepted holds for the others. A hunt's breaks are the exception: they are accepted for being
    /// rare, and one that every run has is news.
    pub fn mark_known(&self, command: &str, faults: &mut [Fault]) {
        let mut most = FxHashMap::<&Identity, usize>::default();
        for (_, identities) in
            self.faults.iter().filter(|(by, _)| !by.starts_with("hunt ") || command.starts_with("hunt "))
        {
            let mut counts = FxHashMap::<&Identity, usize>::default();
            identities.iter().for_each(|identity| *counts.entry(identity).or_default() += 1);
            for (identity, count) in counts {
                most.insert(identity, count.max(most.get(identity).copied().unwrap_or(0)));
            }
        }
        for fault in faults {
            fault.is_known = most.get(&fault.identity).is_some_and(|count| fault.occurrence < *count);
        }
    }

    pub fn write(&self, mut out: impl Write) -> io::Result<()> {
        serde_json::to_writer_pretty(&mut out, self)?;
        writeln!(out)
    }
}
