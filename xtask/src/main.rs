//! The project's tasks: `cargo xtask build`, `serve`, `dist`, `test`, `bench` and `fuzz`. Each installs what it lacks.

mod actionlint;
mod build;
mod fuzz;
mod node;
mod options;
mod shell;
mod test;
mod toolchain;

use std::{env, path::Path, process::ExitCode};

use anyhow::{Context, Result};

use crate::options::{Profile, Task, USAGE};

fn main() -> ExitCode {
    let task = match Task::parse(env::args().skip(1)) {
        Ok(task) => task,
        Err(error) => {
            eprintln!("error: {error}\n\n{USAGE}");
            return ExitCode::from(2);
        }
    };
    match run(task) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn run(task: Task) -> Result<()> {
    enter_repository()?;
    match task {
        Task::Help => println!("{USAGE}"),
        Task::Build(profile) => build::build(profile)?,
        Task::Serve { profile, port } => {
            build::build(profile)?;
            shell::run(node::script("xtask/js/serve.ts").args(port.map(|port| port.to_string())))?;
        }
        Task::Dist(profile) => {
            build::build(profile)?;
            shell::announce("Writing the site and the single file");
            shell::run(&mut node::script("xtask/js/dist.ts"))?;
        }
        Task::Test { profile, stage, files } => test::test(profile, stage, &files)?,
        Task::Fuzz { seconds, targets } => fuzz::fuzz(seconds, &targets)?,
        Task::Bench { profile, workloads } => {
            build::build(profile)?;
            shell::run(&mut node::script("xtask/js/install-chromium.ts"))?;
            shell::announce("Timing the workloads");
            shell::run(
                node::script("bench/run.ts").args((profile == Profile::Dev).then_some("--dev")).args(workloads),
            )?;
        }
    }
    Ok(())
}

/// Every path in the tasks is relative to the repository's root. It is read at run time, so a checkout can move.
fn enter_repository() -> Result<()> {
    let xtask = env::var_os("CARGO_MANIFEST_DIR").context("run this program as `cargo xtask`")?;
    Ok(env::set_current_dir(Path::new(&xtask).join(".."))?)
}
