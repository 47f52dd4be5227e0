//! The options that choose one run of a scenario, which `run` and `why` share.

use std::path::Path;

use clap::Args;
use tickscope::insight::sweep::Axis;
use tickscope::limits;
use tickscope::scenario::Engine;

use crate::exclusions::Exclusions;
use crate::load::{Loaded, load_to_run};
use crate::machines::{self, ModeOption, number};
use crate::{Status, output};

#[derive(Args)]
pub struct Settings {
    /// The frame rate, from 1 to 1000 [default: the scenario's, or 50]
    #[arg(long, value_name = "N", value_parser = frame_rate, allow_negative_numbers = true)]
    fps: Option<f64>,
    /// The most frames to run [default: the scenario's, or 600]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..), allow_negative_numbers = true)]
    frames: Option<u32>,
    /// The seed of the random numbers [default: the scenario's, or 1]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    seed: Option<u64>,
    /// How many scripts stand for the rest of a busy Arma server, up to 1000 [default: the scenario's, or 0]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    #[arg(value_parser = clap::value_parser!(u32).range(..=i64::from(limits::BACKGROUND_LOAD)))]
    load: Option<u32>,
    /// Whether the server has a player [default: the scenario's, or hosted]
    #[arg(long, ignore_case = true)]
    mode: Option<ModeOption>,
    /// How many players, apart from a host, are there from the start [default: the scenario's]
    #[arg(long, value_name = "N", value_parser = |text: &str| number(Axis::Clients, text), allow_negative_numbers = true)]
    clients: Option<f64>,
    /// How long a message takes one way, in milliseconds [default: the scenario's, or 30]
    #[arg(long, value_name = "MS", value_parser = |text: &str| number(Axis::Latency, text), allow_negative_numbers = true)]
    latency: Option<f64>,
    /// Have a player join this late, or move the scenario's first join there
    #[arg(long, value_name = "SECONDS", value_parser = |text: &str| number(Axis::Join, text), allow_negative_numbers = true)]
    join: Option<f64>,
}

impl Settings {
    /// The scenario at `path` with these settings. If there is none, standard error has been told why.
    pub fn load(&self, path: &Path, exclusions: &Exclusions) -> Result<Loaded, Status> {
        let mut loaded = load_to_run(path, &exclusions.compile()).map_err(|failure| output::refuse(&failure))?;
        let scenario = &mut loaded.scenario;
        scenario.fps = self.fps.unwrap_or(scenario.fps);
        scenario.frames = self.frames.unwrap_or(scenario.frames);
        scenario.seed = self.seed.unwrap_or(scenario.seed);
        if self.load.is_some() && scenario.engine == Engine::Zquest {
            return Err(output::complain("ZQuest has no scheduler, so it has no background load"));
        }
        scenario.arma.background_load = self.load.unwrap_or(scenario.arma.background_load);
        let network = [(Axis::Clients, self.clients), (Axis::Latency, self.latency), (Axis::Join, self.join)];
        if let Err(reason) = machines::apply(scenario, self.mode, &network) {
            return Err(output::complain(&reason));
        }
        if self.join.is_some() && self.frames.is_none() {
            machines::make_time_for_joiner(scenario);
        }
        Ok(loaded)
    }
}

fn frame_rate(text: &str) -> Result<f64, String> {
    let expected = || format!("expected a number from {} to {}", limits::FPS.start(), limits::FPS.end());
    text.parse().ok().filter(|fps| limits::FPS.contains(fps)).ok_or_else(expected)
}
