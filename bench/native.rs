//! The native half of `cargo xtask bench`. It reads a scenario from standard input and prints what `run.ts` calls a
//! `Timing`.

use std::error::Error;
use std::io;
use std::time::Instant;

use serde_json::json;
use tickscope::clock::to_seconds;
use tickscope::report::Run;
use tickscope::scenario::Scenario;

#[allow(clippy::disallowed_methods, reason = "a benchmark reads the wall clock")]
fn main() -> Result<(), Box<dyn Error>> {
    let scenario = Scenario::from_json(&io::read_to_string(io::stdin())?)?;
    let start = Instant::now();
    let (mut run, mut marks) = (Run::start(&scenario), Vec::new());
    while run.ending().is_none() {
        run.step();
        for entry in &run.trace().log()[marks.len()..] {
            let (simulated, real) = (to_seconds(entry.game_time), start.elapsed().as_secs_f64());
            marks.push(json!({ "text": entry.text, "simulated": simulated, "real": real }));
        }
        if run.trace().log().last().is_some_and(|entry| entry.text == "end") {
            break;
        }
    }
    println!("{}", json!({ "marks": marks, "diagnostics": run.report().diagnostics }));
    Ok(())
}
