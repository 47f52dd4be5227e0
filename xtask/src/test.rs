//! Every check and test, in stages.

use std::{fs, process::Command, sync::mpsc, thread, time::Instant};

use anyhow::{Result, ensure};

use crate::{
    actionlint,
    build::build,
    node,
    options::{Profile, Stage},
    shell,
    toolchain::{self, WasmToolchain},
};

const BROWSER_TESTS: &str = "tests/browser";
const TEST_ENDING: &str = ".test.ts";
const NODE_RUNNER: [&str; 2] = ["--test", "--test-reporter=spec"];
const DENY_WARNINGS: [&str; 3] = ["--", "--deny", "warnings"];

/// Runs one stage or all. A failed check does not stop the rest, so one run shows every fault.
pub fn test(profile: Profile, only: Option<Stage>, browser_files: &[String]) -> Result<()> {
    let wanted = |stage| only.is_none_or(|only| only == stage);
    let mut checks = Checks::default();

    // The TypeScript is checked against the generated bindings, so linting needs a build too. Any build will do.
    let needed = wanted(Stage::Browser).then_some(profile).or(wanted(Stage::Lint).then_some(Profile::Dev));
    // A build, an install and most linters each keep about one core busy, which leaves the others to the Rust tests.
    thread::scope(|scope| {
        let (built, is_built) = mpsc::channel();
        let installing = scope.spawn(move || {
            needed.map_or(Ok(()), build)?;
            built.send(())?;
            if wanted(Stage::Install) { test_installs() } else { Ok(Checks::default()) }
        });
        if wanted(Stage::Rust) {
            checks.run("Rust tests", cargo().args(["test", "--workspace", "--no-fail-fast"]));
        }
        if is_built.recv().is_ok() && wanted(Stage::Lint) {
            lint(&mut checks)?;
        }
        let installs = installing.join().expect("the build does not panic")?;
        checks.passed.extend(installs.passed);
        checks.failed.extend(installs.failed);
        anyhow::Ok(())
    })?;

    if wanted(Stage::Browser) {
        shell::run(&mut node::script("xtask/js/install-chromium.ts"))?;
        let runs = |file: &str| browser_files.is_empty() || browser_files.iter().any(|name| name == file);
        if runs("firefox") || runs("typing") {
            checks.run("Firefox is installed", &mut node::script("xtask/js/install-firefox.ts"));
        }
        if runs("typing") {
            checks.run("WebKit is installed", &mut node::script("xtask/js/install-webkit.ts"));
        }
        // One file more than there are cores, since a test spends part of its time waiting for a run to play.
        let files_at_once = thread::available_parallelism().map_or(1, usize::from) + 1;
        let mut tests = node::typescript();
        tests.args(NODE_RUNNER).arg(format!("--test-concurrency={files_at_once}"));
        checks.run("browser tests", tests.args(browser_test_paths(browser_files)?));
    }
    checks.conclude()
}

fn lint(checks: &mut Checks) -> Result<()> {
    toolchain::install_linters()?;
    checks.run("rustfmt", cargo().args(["fmt", "--all", "--check"]));
    checks.run("clippy, native", cargo().args(["clippy", "--workspace", "--all-targets"]).args(DENY_WARNINGS));
    checks.run("clippy, wasm", WasmToolchain::obtain()?.cargo("clippy")?.args(DENY_WARNINGS));
    checks.run("tsc", node::tool("typescript/bin/tsc").arg("--strict"));
    checks.run("ESLint", node::tool("eslint/bin/eslint.js").args(["--max-warnings", "0"]));
    checks.record("actionlint", || shell::run(&mut actionlint::command()?));
    Ok(())
}

fn test_installs() -> Result<Checks> {
    node::install_packages()?;
    let (mut checks, mut tests) = (Checks::default(), node::typescript());
    tests.args(NODE_RUNNER).arg("tests/install/git.test.ts").envs(WasmToolchain::obtain()?.setting());
    checks.run("installs from git", &mut tests);
    Ok(checks)
}

#[derive(Default)]
struct Checks {
    /// Each with the time that it took.
    passed: Vec<String>,
    failed: Vec<&'static str>,
}

impl Checks {
    fn run(&mut self, name: &'static str, command: &mut Command) {
        self.record(name, || shell::run(command));
    }

    #[allow(clippy::disallowed_methods, reason = "the clock is kept out of the simulation, and this is none")]
    fn record(&mut self, name: &'static str, check: impl FnOnce() -> Result<()>) {
        shell::announce(name);
        let start = Instant::now();
        match check() {
            Ok(()) => self.passed.push(format!("{name} ({} s)", start.elapsed().as_secs())),
            Err(error) => {
                eprintln!("error: {error:#}");
                self.failed.push(name);
            }
        }
    }

    fn conclude(self) -> Result<()> {
        ensure!(self.failed.is_empty(), "failed: {}", self.failed.join("; "));
        shell::announce(&format!("Passed: {}", self.passed.join("; ")));
        Ok(())
    }
}

fn cargo() -> Command {
    Command::new("cargo")
}

/// The files with these names, or all of them.
fn browser_test_paths(names: &[String]) -> Result<Vec<String>> {
    let mut known = Vec::new();
    for entry in fs::read_dir(BROWSER_TESTS)? {
        known.extend(entry?.file_name().to_string_lossy().strip_suffix(TEST_ENDING).map(String::from));
    }
    known.sort();
    ensure!(!known.is_empty(), "{BROWSER_TESTS} has no *{TEST_ENDING}");
    for name in names {
        ensure!(known.contains(name), "there is no browser test `{name}`; there are: {}", known.join(", "));
    }
    let chosen = if names.is_empty() { &known } else { names };
    Ok(chosen.iter().map(|name| format!("{BROWSER_TESTS}/{name}{TEST_ENDING}")).collect())
}
