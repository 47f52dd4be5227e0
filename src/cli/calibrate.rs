//! `tickscope calibrate`: gives the script that measures a game, and reads its result.

use std::io;
use std::path::{Path, PathBuf};

use clap::Args;
use tickscope::insight::calibration::{
    self, Calibration, FSM_FILE, FSM_SCRIPT, NOT_TESTED, SQS_FILE, SQS_SCRIPT, SURPRISES,
};
use tickscope::limits::REPORT_FILE_BYTES;

use crate::load::LoadError;
use crate::output::{self, Printer};
use crate::{Status, disk};

/// The text lists this many of the costs that differ most.
const MOST_COSTS: usize = 12;

#[derive(Args)]
#[command(group = clap::ArgGroup::new("what").required(true))]
pub struct CalibrateOptions {
    /// The script's result: the game's .rpt file, or the text from the clipboard
    #[arg(group = "what")]
    file: Option<PathBuf>,
    /// Print the script to paste into the game's debug console
    #[arg(long, group = "what")]
    script: bool,
    #[arg(long, group = "what", help = format!("Print {SQS_FILE}, with which the script can test SQS too"))]
    sqs: bool,
    #[arg(long, group = "what", help = format!("Print {FSM_FILE}, with which the script can test FSMs too"))]
    fsm: bool,
    /// Print the settings as JSON, for a scenario
    #[arg(long, conflicts_with_all = ["script", "sqs", "fsm"])]
    json: bool,
}

pub fn calibrate(options: &CalibrateOptions) -> Status {
    let Some(path) = &options.file else {
        let text = match options {
            CalibrateOptions { sqs: true, .. } => SQS_SCRIPT.into(),
            CalibrateOptions { fsm: true, .. } => FSM_SCRIPT.into(),
            _ => calibration::script(),
        };
        return output::print(Status::Clean, |out| out.line(text.trim_end()));
    };
    match read(path) {
        Err(failure) => output::refuse(&failure),
        Ok(game) if options.json => {
            game.cautions.iter().for_each(|caution| output::warn(caution));
            output::print(Status::Clean, |out| out.json(&std::collections::BTreeMap::from([("arma", &game.settings)])))
        }
        Ok(game) => output::print(Status::Clean, |out| print(out, &game)),
    }
}

fn read(path: &Path) -> Result<Calibration, Box<LoadError>> {
    let text = disk::read_text(path, REPORT_FILE_BYTES).map_err(|why| LoadError::about(path, &why))?;
    Calibration::read(&text).map_err(|mut error| {
        if error.position.is_none() {
            error.message = format!("{}: {}", path.display(), error.message);
        }
        Box::new(LoadError { error, path: path.into(), json: text })
    })
}

fn print(out: &mut Printer, game: &Calibration) -> io::Result<()> {
    out.line(&game.summary())?;
    game.cautions.iter().try_for_each(|caution| out.with_margin("warning: ", caution))?;
    out.line("\nRules")?;
    for rule in &game.rules {
        let text = format!("{}. {}", rule.text, rule.remark);
        out.with_margin(&format!("  {:<14}", rule.verdict.word()), text.trim_end())?;
    }
    out.line(&format!("  {NOT_TESTED}"))?;
    if game.surprises().next().is_some() {
        out.line(&format!(
            "\n{SURPRISES}\n{:<26}{:>14}{:>14}",
            "Costs that differ most, µs", "Your game", "Our table"
        ))?;
    }
    for cost in game.surprises().take(MOST_COSTS) {
        out.line(&format!("  {:<24}{:>14}{:>14}", cost.name, cost.measured, cost.usual))?;
    }
    if let Some(report) = game.report() {
        out.line(&format!("\nPlease report this where you got Tickscope:\n\n{}", report.trim_end()))?;
    }
    let fps = game.fps.map(|fps| format!(", beside \"fps\": {fps}")).unwrap_or_default();
    out.line(&format!("\n--json prints the settings. Put them in your scenario.json{fps}."))
}
