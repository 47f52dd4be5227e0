//! `--exclude`: the files that a command is to treat as if they were not there.

use std::path::Path;

use clap::Args;
use ignore::gitignore::{Gitignore, GitignoreBuilder};

#[derive(Args)]
pub struct Exclusions {
    /// Skip what matches this pattern, written as in .gitignore, such as old/ or *_test.sqf. It can be repeated
    #[arg(long, value_name = "PATTERN", value_parser = pattern)]
    exclude: Vec<String>,
}

pub struct Excluded(Gitignore);

impl Exclusions {
    pub fn compile(&self) -> Excluded {
        Excluded(matcher(&self.exclude).expect("each pattern was tried as it was parsed"))
    }
}

impl Excluded {
    /// `name` is relative to `folder`. A pattern may also begin at the working folder, as a shell completes it.
    pub fn holds(&self, folder: &Path, name: &str) -> bool {
        let matches = |path: &Path| path.is_relative() && self.0.matched_path_or_any_parents(path, false).is_ignore();
        let from_here = || {
            let (path, here) = (std::path::absolute(folder.join(name)).ok()?, std::env::current_dir().ok()?);
            Some(path.strip_prefix(here).ok()?.to_owned())
        };
        !self.0.is_empty() && (matches(Path::new(name)) || from_here().is_some_and(|path| matches(&path)))
    }
}

/// Arma's paths have backslashes, and ignore letter case.
fn pattern(text: &str) -> Result<String, ignore::Error> {
    let here = std::env::current_dir().unwrap_or_default();
    let text =
        Path::new(text).strip_prefix(here).map_or(text.into(), |inner| inner.to_string_lossy()).replace('\\', "/");
    let text = text.strip_prefix("./").map_or(text.clone(), |inner| format!("/{inner}"));
    matcher(std::slice::from_ref(&text)).map(|_| text)
}

fn matcher(patterns: &[String]) -> Result<Gitignore, ignore::Error> {
    let mut builder = GitignoreBuilder::new("");
    builder.case_insensitive(true)?;
    for pattern in patterns {
        builder.add_line(None, pattern)?;
    }
    builder.build()
}
