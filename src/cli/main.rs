//! The `tickscope` command line.

mod calibrate;
mod check;
mod ci;
mod denial;
mod destination;
mod disk;
mod events;
mod exclusions;
mod hunt;
mod lesson;
mod load;
mod machines;
mod named_files;
mod notes;
mod output;
mod overview;
mod progress;
mod run;
mod settings;
mod sweep;
mod threads;
mod why;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Args, Parser};
use tickscope::insight::hunt::Options;
use tickscope::insight::sweep::{Axis, Plan};
use tickscope::limits;

use machines::{ModeOption, Setting, number};

/// See when a game script runs, and why then
#[derive(Parser)]
#[command(name = "tickscope", version)]
#[command(after_help = "Exit status: 0 with no errors; 1 with script errors, if nothing ran, or if --deny fails; \
                  2 for bad usage or unreadable input; 130 after Ctrl-C.")]
enum Command {
    /// Simulate scripts, and print what they log and when
    Run(RunOptions),
    /// Run scripts over a range of one setting, such as the frame rate or the latency, and say where they break
    Sweep(SweepOptions),
    /// Search the schedules that Arma allows for one that breaks the scripts
    Hunt(HuntOptions),
    /// Explain when a script ran, a line was printed or a finding arose, and why then
    Why(why::WhyOptions),
    /// Compile each script on its own, and run nothing
    Check(CheckOptions),
    /// Measure your own game with a script, and get the settings that match it
    Calibrate(calibrate::CalibrateOptions),
    /// Test a lesson: its start must fail the goal, its solution pass, and its prediction hold
    Lesson(LessonOptions),
}

#[derive(Args)]
struct RunOptions {
    /// A script, a folder or a scenario file
    path: PathBuf,
    #[command(flatten)]
    settings: settings::Settings,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    denial: denial::Denial,
    /// Print all of an Arma run's overview: start-up, live scripts, costs and the stand-ins that mattered
    #[arg(long)]
    overview: bool,
    /// Print every note in full, however many there are
    #[arg(long)]
    notes: bool,
    /// Write every turn to this file as Chrome trace events, for Perfetto or speedscope
    #[arg(long, value_name = "FILE")]
    trace: Option<PathBuf>,
    #[command(flatten)]
    exclusions: exclusions::Exclusions,
    #[command(flatten)]
    ci: ci::CiOptions,
}

#[derive(Args)]
#[command(
    after_help = "A RANGE is FROM..TO, FROM..TO:STEP or a list such as 10,20,30. With no option, Arma scripts are \
                        swept over frame rates and ZScript over seeds. A single number for --clients, --latency or \
                        --join holds for every run, while something else is varied."
)]
struct SweepOptions {
    /// A script, a folder or a scenario file
    path: PathBuf,
    /// Vary the frame rate [default: 5..120]
    #[arg(long, group = "axis", value_name = "RANGE", value_parser = |text: &str| Plan::parse(Axis::Fps, text))]
    fps: Option<Option<Plan>>,
    /// Vary the background load [default: 0..300]
    #[arg(long, group = "axis", value_name = "RANGE", value_parser = |text: &str| Plan::parse(Axis::Load, text))]
    load: Option<Option<Plan>>,
    /// Vary the seed [default: 1..20]
    #[arg(long, group = "axis", value_name = "RANGE", value_parser = |text: &str| Plan::parse(Axis::Seed, text))]
    seed: Option<Option<Plan>>,
    /// Vary the number of clients [default: 1..8]
    #[arg(long, value_name = "RANGE", value_parser = |text: &str| Setting::parse(Axis::Clients, text))]
    clients: Option<Option<Setting>>,
    /// Vary the latency, in milliseconds [default: 0..500]
    #[arg(long, value_name = "RANGE", value_parser = |text: &str| Setting::parse(Axis::Latency, text))]
    latency: Option<Option<Setting>>,
    /// Vary when a late player joins, in seconds [default: 0..10]
    #[arg(long, value_name = "RANGE", value_parser = |text: &str| Setting::parse(Axis::Join, text))]
    join: Option<Option<Setting>>,
    /// Whether the server has a player [default: the scenario's, or hosted]
    #[arg(long, ignore_case = true)]
    mode: Option<ModeOption>,
    /// Give each run the time that this many of the scenario's own frames take [default: the scenario's, or 600]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..), allow_negative_numbers = true)]
    frames: Option<u32>,
    /// Print the results as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    denial: denial::Denial,
    #[command(flatten)]
    threads: threads::Threads,
    #[command(flatten)]
    exclusions: exclusions::Exclusions,
    #[command(flatten)]
    ci: ci::CiOptions,
}

#[derive(Args)]
#[command(after_help = "Exit status: 1 if a schedule breaks the scripts, or if nothing ran.")]
struct HuntOptions {
    /// A script, a folder or a scenario file
    path: PathBuf,
    /// The most schedules to try
    #[arg(long, value_name = "N", default_value_t = Options::default().runs, allow_negative_numbers = true)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=i64::from(limits::HUNT_RUNS)))]
    runs: u32,
    /// Chooses among schedules that are equally promising. Scripts' random numbers keep the scenario's seed
    #[arg(long, value_name = "N", default_value_t = Options::default().seed, allow_negative_numbers = true)]
    seed: u64,
    /// Write the first break to this file as a scenario, which `run` replays
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Give each run the time that this many of the scenario's own frames take [default: the scenario's, or 600]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..), allow_negative_numbers = true)]
    frames: Option<u32>,
    /// Whether the server has a player [default: the scenario's, or hosted]
    #[arg(long, ignore_case = true)]
    mode: Option<ModeOption>,
    /// How many players, apart from a host, are there from the start [default: the scenario's]
    #[arg(long, value_name = "N", value_parser = |text: &str| number(Axis::Clients, text), allow_negative_numbers = true)]
    clients: Option<f64>,
    /// Have a player join this late in the plain run. The hunt tries other times too
    #[arg(long, value_name = "SECONDS", value_parser = |text: &str| number(Axis::Join, text), allow_negative_numbers = true)]
    join: Option<f64>,
    /// Print the results as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    threads: threads::Threads,
    #[command(flatten)]
    exclusions: exclusions::Exclusions,
    #[command(flatten)]
    ci: ci::CiOptions,
}

#[derive(Args)]
struct CheckOptions {
    /// Scripts, folders or scenario files
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    exclusions: exclusions::Exclusions,
    #[command(flatten)]
    ci: ci::CiOptions,
}

#[derive(Args)]
struct LessonOptions {
    /// Folders that each hold a lesson.md, a lesson.json, start/ and solution/
    #[arg(required = true, value_name = "FOLDER")]
    folders: Vec<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Status {
    Clean = 0,
    ScriptErrors = 1,
    /// clap exits with this too, on bad usage.
    Unusable = 2,
    /// What a shell gives for a program that Ctrl-C has ended.
    Interrupted = 130,
}

impl Status {
    fn of_run(has_failed: bool, is_interrupted: bool) -> Self {
        match (has_failed, is_interrupted) {
            (_, true) => Self::Interrupted,
            (true, _) => Self::ScriptErrors,
            _ => Self::Clean,
        }
    }
}

fn main() -> ExitCode {
    let status = match Command::parse() {
        Command::Run(options) => run::run(&options),
        Command::Sweep(options) => sweep::sweep(&options),
        Command::Hunt(options) => hunt::hunt(&options),
        Command::Why(options) => why::why(&options),
        Command::Check(options) => check::check(&options),
        Command::Calibrate(options) => calibrate::calibrate(&options),
        Command::Lesson(options) => lesson::lesson(&options),
    };
    ExitCode::from(status as u8)
}
