//! Oversleep and starvation: a script could have run, and its turn did not come.

use ecow::eco_format;

use super::pauses::{Delay, each_delay};
use super::{Found, Kind, seconds};
use tickscope_base::clock::{Nanos, SECOND};
use tickscope_model::trace::Trace;

const STARVED: Nanos = SECOND / 2;
const LATE_FRAMES: u32 = 3;

pub fn find(trace: &Trace, last: u32, found: &mut Found) {
    each_delay(trace, last, &mut |delay| judge(trace, &delay, found));
}

fn judge(trace: &Trace, delay: &Delay, found: &mut Found) {
    let Delay { script, pause, first_chance, ended } = *delay;
    let missed = delay.missed_frames();
    // A script that runs in the first frame that it could has only met a slow frame, which is another finding.
    if missed == 0 || trace.scripts()[script.0 as usize].is_background() {
        return;
    }
    let name = trace.name_of(script);
    if let Some((sleep, late)) = pause.sleep.zip(delay.lateness())
        && missed > LATE_FRAMES
        && late > sleep.asked / 4
    {
        found.add(Kind::Oversleep, pause.span, ended.number, late, || {
            let (asked, late) = (seconds(sleep.asked), seconds(late));
            eco_format!(
                "{name} asked to sleep {asked} in frame {}, was due in frame {}, and by frame {} was {late} late",
                pause.frame,
                first_chance.number,
                ended.number
            )
        });
    }
    let waited = delay.wait();
    if waited >= STARVED && missed > 1 {
        found.add(Kind::Starvation, pause.span, ended.number, waited, || {
            let (waited, queued) = (seconds(waited), first_chance.queued);
            eco_format!(
                "{name} could run but had no turn for {waited}, up to frame {}, in a queue of {queued}",
                ended.number
            )
        });
    }
}
