//! Node and the npm packages.

use std::{fs, process::Command};

use anyhow::{Context, Result, ensure};

use crate::shell;

const OLDEST_NODE: (u32, u32) = (20, 19);
/// A copy of the lock file that `node_modules` was installed from.
const INSTALLED_LOCK: &str = "node_modules/.installed-lock.json";

/// Installs the npm packages, unless they already match the lock file.
pub fn install_packages() -> Result<()> {
    check_node()?;
    let lock = fs::read("package-lock.json").context("could not read package-lock.json")?;
    if fs::read(INSTALLED_LOCK).is_ok_and(|installed| installed == lock) {
        return Ok(());
    }
    shell::announce("Installing the npm packages");
    let npm = if cfg!(windows) { "npm.cmd" } else { "npm" };
    // Under `prepare` this inherits the options of the npm that called it, and a script would call `prepare` again.
    let options = ["--include=dev", "--ignore-scripts", "--no-dry-run", "--no-global", "--no-audit", "--no-fund"];
    shell::run(Command::new(npm).arg("ci").args(options))
        .context("the npm packages could not be installed: check that npm is on PATH and reaches its registry")?;
    Ok(fs::write(INSTALLED_LOCK, lock)?)
}

/// Node, able to load TypeScript.
pub fn typescript() -> Command {
    let mut node = Command::new("node");
    node.args(["--enable-source-maps", "--import", "./xtask/js/typescript.js"]);
    node
}

/// One of the project's TypeScript programs.
pub fn script(path: &str) -> Command {
    let mut node = typescript();
    node.arg(path);
    node
}

/// A program of an npm package, by its path in `node_modules`. This avoids `.bin`, whose names differ on Windows.
pub fn tool(path: &str) -> Command {
    let mut node = Command::new("node");
    node.arg(format!("node_modules/{path}"));
    node
}

fn check_node() -> Result<()> {
    let (major, minor) = OLDEST_NODE;
    let advice = format!("install Node.js {major}.{minor} or later, with npm, from https://nodejs.org");
    let version = shell::output(Command::new("node").arg("--version"))
        .with_context(|| format!("Node.js is not on PATH: {advice}"))?;
    let mut numbers = version.trim_start_matches('v').split('.').map(|number| number.parse().unwrap_or(0));
    let found = (numbers.next().unwrap_or(0), numbers.next().unwrap_or(0));
    ensure!(found >= OLDEST_NODE, "Node.js {version} is too old: {advice}");
    Ok(())
}
