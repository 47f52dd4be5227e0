//! Oversleep and starvation: a script could have run, and its turn did not come.

use ecow::eco_format;

use super::{Found, Kind, seconds};
use tickscope_model::trace::{Delay, Trace};

pub fn find(trace: &Trace, last: u32, found: &mut Found) {
    trace.each_delay(last, &mut |delay| judge(trace, &delay, found));
}

fn judge(trace: &Trace, delay: &Delay, found: &mut Found) {
    let Delay { script, pause, first_chance, ended } = *delay;
    // A script that runs in the first frame that it could has only met a slow frame, which is another finding.
    if delay.missed_frames() == 0 || trace.scripts()[script.0 as usize].is_background() {
        return;
    }
    if let Some((sleep, late)) = pause.sleep.zip(delay.oversleep()) {
        found.add(Kind::Oversleep, pause.span, ended.number, late, || {
            let (name, asked, late) = (trace.name_of(script), seconds(sleep.asked), seconds(late));
            eco_format!(
                "{name} asked to sleep {asked} in frame {}, was due in frame {}, and by frame {} was {late} late",
                pause.frame,
                first_chance.number,
                ended.number
            )
        });
    }
    if let Some(waited) = delay.starvation() {
        found.add(Kind::Starvation, pause.span, ended.number, waited, || {
            let (name, waited, queued) = (trace.name_of(script), seconds(waited), first_chance.queued);
            eco_format!(
                "{name} could run but had no turn for {waited}, up to frame {}, in a queue of {queued}",
                ended.number
            )
        });
    }
}
