//! The linter of the GitHub workflows.

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::{Context, Result};

use crate::{shell, toolchain};

const CACHE: &str = "target/tools/actionlint";
const WORKFLOWS: &str = ".github/workflows";

/// The command that checks every workflow. They are named, since actionlint finds them only in a git checkout.
pub fn command() -> Result<Command> {
    let mut command = Command::new(obtain()?);
    for entry in fs::read_dir(WORKFLOWS).with_context(|| format!("could not list {WORKFLOWS}"))? {
        command.arg(entry?.path());
    }
    Ok(command)
}

/// Prefers the one on `PATH`, then conda-forge's in the project's own cache.
fn obtain() -> Result<PathBuf> {
    let find = || {
        let places = [PathBuf::new(), Path::new(CACHE).join("bin"), Path::new(CACHE).join("Library/bin")];
        let mut programs = places.into_iter().map(|folder| folder.join("actionlint"));
        programs.find(|program| shell::output(Command::new(program).arg("-version")).is_some())
    };
    if find().is_none() {
        shell::announce(&format!("Installing actionlint into {CACHE} with micromamba"));
        toolchain::attempt(toolchain::micromamba_create(CACHE)?.arg("actionlint=1.7"));
    }
    find().context(
        "actionlint is missing and could not be installed. Do one of these, then try again:\n  \
         - put it on PATH, from https://github.com/rhysd/actionlint/releases or with `brew install actionlint`\n  \
         - put micromamba (https://mamba.readthedocs.io) on PATH",
    )
}
