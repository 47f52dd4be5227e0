//! Builds the fuzzers and runs one on each core, each in a folder of its own that keeps its corpus.

use std::fs::{self, File};
use std::path::{self, Path, PathBuf};
use std::process::{self, Child, Command};
use std::{env, thread};

use anyhow::{Context, Result, ensure};

use crate::{node, shell};

const FOLDER: &str = "target/fuzz";
/// The one target that is TypeScript.
const LINK: &str = "link";
/// Coverage counters without a sanitizer, which stable Rust has.
const RUSTFLAGS: &str = "--cfg=fuzzing -Cpasses=sancov-module -Cllvm-args=-sanitizer-coverage-level=3 \
    -Cllvm-args=-sanitizer-coverage-inline-8bit-counters -Cllvm-args=-sanitizer-coverage-pc-table";
const PROFILE: [(&str, &str); 6] = [
    ("OPT_LEVEL", "2"),
    ("LTO", "off"),
    ("CODEGEN_UNITS", "256"),
    ("INCREMENTAL", "true"),
    ("DEBUG_ASSERTIONS", "true"),
    ("OVERFLOW_CHECKS", "true"),
];
/// With this many counters, the entropic schedule spends more time on its books than on inputs.
const LIBFUZZER: &str = "corpus -dict=dictionary -entropic=0 -max_len=8192 -timeout=120 -report_slow_units=120 \
    -rss_limit_mb=2048 -print_final_stats=1 -artifact_prefix=findings/";

/// Runs the targets with these names, or all of them.
pub fn fuzz(seconds: u32, names: &[String]) -> Result<()> {
    let binary = build()?;
    let listed =
        shell::output(Command::new(&binary).env_remove("TICKSCOPE_FUZZ")).context("the fuzzer did not start")?;
    let known: Vec<_> = listed.lines().chain([LINK]).collect();
    for name in names {
        ensure!(known.contains(&name.as_str()), "there is no fuzz target `{name}`; there are: {}", known.join(", "));
    }
    let chosen: Vec<_> =
        known.into_iter().filter(|known| names.is_empty() || names.iter().any(|it| it == known)).collect();
    if chosen.contains(&LINK) {
        node::install_packages()?;
    }

    shell::announce(&format!("Fuzzing each target for {seconds} s"));
    // The seconds are the clock's, so targets that shared a core would get less than they were promised.
    let cores = thread::available_parallelism().map_or(1, usize::from);
    let start_all = |names: &[_]| names.iter().map(|name: &&str| start(&binary, name, seconds)).collect::<Vec<_>>();
    let mut failed = Vec::new();
    for (&name, child) in chosen.iter().zip(chosen.chunks(cores).flat_map(start_all)) {
        let ended_well = child?.wait()?.success();
        let folder = Path::new(FOLDER).join(name);
        let log = String::from_utf8_lossy(&fs::read(folder.join("log"))?).into_owned();
        let runs = log.lines().find_map(|line| line.strip_prefix("stat::number_of_executed_units:")).unwrap_or("?");
        println!("{name:<14} {:>10} executions", runs.trim());
        if !ended_well || fs::read_dir(folder.join("findings"))?.next().is_some() {
            failed.push(name);
        }
    }
    ensure!(failed.is_empty(), "see `log` and `findings` under {FOLDER} for: {}", failed.join(", "));
    Ok(())
}

fn build() -> Result<PathBuf> {
    shell::announce("Building the fuzzer");
    let host = shell::output(Command::new("rustc").args(["--print", "host-tuple"])).context("rustc is not on PATH")?;
    let mut cargo = Command::new("cargo");
    cargo.args(["build", "--release", "--package", "tickscope-fuzz", "--example", "fuzz"]);
    cargo.args(["--features", "libfuzzer-sys"]);
    // Naming the target keeps the flags away from build scripts, which have no libFuzzer to link with.
    cargo.args(["--target", &host, "--target-dir", FOLDER]).env("RUSTFLAGS", RUSTFLAGS);
    cargo.envs(PROFILE.map(|(key, value)| (format!("CARGO_PROFILE_RELEASE_{key}"), value)));
    shell::run(&mut cargo).context("libFuzzer needs a C++ compiler")?;
    Ok(path::absolute(format!("{FOLDER}/{host}/release/examples/fuzz{}", env::consts::EXE_SUFFIX))?)
}

fn start(binary: &Path, name: &str, seconds: u32) -> Result<Child> {
    let folder = Path::new(FOLDER).join(name);
    let (findings, corpus) = (folder.join("findings"), folder.join("corpus"));
    fs::create_dir_all(&findings)?;
    fs::create_dir_all(&corpus)?;
    // Earlier findings are tried again, and come back only if they still fail.
    for finding in fs::read_dir(&findings)? {
        let finding = finding?;
        fs::rename(finding.path(), corpus.join(finding.file_name()))?;
    }
    let mut command = if name == LINK { node::script("fuzz/link.ts") } else { Command::new(binary) };
    if name == LINK {
        // Any number will do for a seed, if it differs from run to run.
        command.args([seconds.to_string(), process::id().to_string()]).arg(findings);
    } else {
        command.args(LIBFUZZER.split(' ')).arg(format!("-max_total_time={seconds}"));
        command.env("TICKSCOPE_FUZZ", name).current_dir(&folder);
    }
    command.stderr(File::create(folder.join("log"))?).spawn().with_context(|| format!("could not start `{name}`"))
}
