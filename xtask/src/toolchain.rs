//! Finding or installing a Rust toolchain that can build for the browser.

use std::{
    env,
    path::{self, Path, PathBuf},
    process::Command,
};

use anyhow::{Context, Result, bail, ensure};

use crate::shell;

pub const WASM_TARGET: &str = "wasm32-unknown-unknown";

const SETTING: &str = "TICKSCOPE_WASM_TOOLCHAIN";
const CACHE: &str = "target/tools/rust";
const CONDA_RUST: &str = "1.96.0";

/// Apart from the native output, because the two may come from different compilers that would evict each other.
pub fn wasm_output() -> PathBuf {
    env::var_os("CARGO_TARGET_DIR").map_or_else(|| "target".into(), PathBuf::from).join("wasm")
}

pub struct WasmToolchain {
    /// Absent for the toolchain on `PATH`.
    bin: Option<PathBuf>,
}

impl WasmToolchain {
    /// Prefers what is already there, then rustup, then conda-forge's Rust in the project's own cache.
    pub fn obtain() -> Result<Self> {
        if let Some(bin) = env::var_os(SETTING).filter(|bin| !bin.is_empty()) {
            let named = Self::at(Path::new(&bin))?;
            ensure!(named.has_target(), "{SETTING} is {}, which has no rustc with {WASM_TARGET}", bin.display());
            return Ok(named);
        }

        let usual = Self { bin: None };
        let cached = Self::at(&Path::new(CACHE).join(if cfg!(windows) { "Library/bin" } else { "bin" }))?;
        if usual.has_target() {
            return Ok(usual);
        }
        if cached.has_target() {
            return Ok(cached);
        }

        shell::announce("Adding the wasm target with rustup");
        if attempt(Command::new("rustup").args(["target", "add", WASM_TARGET])) && usual.has_target() {
            return Ok(usual);
        }
        shell::announce(&format!("rustup could not add it; installing Rust {CONDA_RUST} into {CACHE} with micromamba"));
        let packages = [format!("rust={CONDA_RUST}"), format!("rust-std-{WASM_TARGET}={CONDA_RUST}")];
        if attempt(micromamba_create(CACHE)?.args(packages)) && cached.has_target() {
            return Ok(cached);
        }
        bail!(
            "Rust's {WASM_TARGET} target is missing and could not be installed. Do one of these, then try again:\n  \
             - install rustup from https://rustup.rs and run `rustup target add {WASM_TARGET}`\n  \
             - put micromamba (https://mamba.readthedocs.io) on PATH\n  \
             - set {SETTING} to the bin folder of a toolchain that has the target"
        )
    }

    /// A cargo subcommand aimed at the browser.
    pub fn cargo(&self, subcommand: &str) -> Result<Command> {
        // Cargo would look for clippy in its home first, and so find the other toolchain's.
        let mut command = self.program(if subcommand == "clippy" { "cargo-clippy" } else { "cargo" });
        command.args([subcommand, "--package", "tickscope", "--lib"]);
        command.args(["--target", WASM_TARGET, "--target-dir"]).arg(wasm_output());
        if let Some(bin) = &self.bin {
            let inherited = env::var_os("PATH").unwrap_or_default();
            command.env("PATH", env::join_paths([bin.clone()].into_iter().chain(env::split_paths(&inherited)))?);
            command.env("CARGO", bin.join("cargo")).env("RUSTC", bin.join("rustc"));
        }
        Ok(command)
    }

    /// The environment in which another checkout's tasks use this toolchain.
    pub fn setting(&self) -> Option<(&str, &Path)> {
        Some((SETTING, self.bin.as_deref()?))
    }

    fn at(bin: &Path) -> Result<Self> {
        Ok(Self { bin: Some(path::absolute(bin)?) })
    }

    fn program(&self, name: &str) -> Command {
        Command::new(self.bin.as_ref().map_or_else(|| name.into(), |bin| bin.join(name)))
    }

    fn has_target(&self) -> bool {
        shell::output(self.program("rustc").args(["--print", "target-libdir", "--target", WASM_TARGET]))
            .is_some_and(|libraries| Path::new(&libraries).is_dir())
    }
}

/// Adds rustfmt and clippy to a minimal rustup installation.
pub fn install_linters() -> Result<()> {
    for (subcommand, component) in [("fmt", "rustfmt"), ("clippy", "clippy")] {
        if shell::output(Command::new("cargo").args([subcommand, "--version"])).is_none() {
            shell::run(Command::new("rustup").args(["component", "add", component]))
                .with_context(|| format!("{component} is missing: install it the way you installed Rust"))?;
        }
    }
    Ok(())
}

/// Installs the conda-forge packages that the caller appends.
pub fn micromamba_create(folder: &str) -> Result<Command> {
    let mut command = Command::new("micromamba");
    command.args(["create", "--yes", "--quiet", "--override-channels", "--channel", "conda-forge", "--prefix"]);
    command.arg(path::absolute(folder)?);
    Ok(command)
}

/// Runs an installer that has a fallback, so its failure is only a note.
pub fn attempt(installer: &mut Command) -> bool {
    shell::run(installer).inspect_err(|error| eprintln!("note: {error:#}")).is_ok()
}
