use super::*;
use crate::trace::{ScriptKind, TurnEnd};
use tickscope_base::diagnostic::Diagnostic;
use tickscope_base::source::{FileId, Span};

/// A frame with one new script, two turns and a log line, each marked with the frame's number.
fn record(frame: u32) -> FrameRecord {
    let (script, at) = (ScriptId(frame), u64::from(frame));
    let kind = ScriptKind::Sqf;
    let info = ScriptInfo { id: script, name: "a".into(), kind, origin: None, parent: None, created_frame: frame };
    let text = "x".repeat(1000).into();
    FrameRecord {
        summary: FrameSummary { number: frame, ..FrameSummary::default() },
        scripts: vec![info],
        turns: vec![Turn { script, start: at, length: 1, end: TurnEnd::CutOff, span: None }; 2],
        log: vec![LogEntry { frame, at, game_time: at, script, name: "a".into(), span: None, text }],
        stand_ins: vec![StandInUse { name: "a".into(), span: None, cost: at, result: "0".into() }],
        ..FrameRecord::default()
    }
}

fn trace_of(last_frame: u32, limit: u64) -> Trace {
    let mut trace = Trace::with_limit(limit);
    (0..=last_frame).for_each(|frame| trace.push(record(frame)));
    trace
}

fn listed(trace: &Trace) -> Vec<(&str, u32, u32)> {
    trace.diagnostics().iter().map(|one| (one.diagnostic.message.as_str(), one.count, one.first_frame)).collect()
}

#[test]
fn truncating_leaves_what_a_shorter_run_would_have() {
    let (mut cut, short) = (trace_of(9, u64::MAX), trace_of(4, u64::MAX));
    cut.truncate(20);
    assert_eq!(cut.turns(9), record(9).turns);
    cut.truncate(4);
    assert_eq!((cut.frames(), cut.scripts(), cut.log()), (short.frames(), short.scripts(), short.log()));
    assert_eq!((cut.stand_ins().len(), cut.stand_ins()), (5, short.stand_ins()));
    assert_eq!((cut.turns(4), cut.turns(5), cut.memory()), (short.turns(4), &[][..], short.memory()));
}

#[test]
fn a_repeat_at_one_place_is_counted_whatever_its_numbers() {
    let error = |at: usize, message| Diagnostic::error(Span::new(FileId(0), at..at + 1), message);
    let frames = [
        vec![],
        vec![(error(0, "index 5 of 2"), 2)],
        vec![(error(0, "index -1.5e+006 of 30"), 3), (error(7, "index 5 of 2"), 1)],
        vec![(error(0, "no a1"), 1), (error(0, "no a2"), 1), (error(0, "index 6 of 2"), 1)],
    ];
    let mut trace = Trace::new();
    (0..).zip(frames).for_each(|(frame, diagnostics)| trace.push(FrameRecord { diagnostics, ..record(frame) }));
    assert_eq!(listed(&trace), [("index 5 of 2", 6, 1), ("index 5 of 2", 1, 2), ("no a1", 1, 3), ("no a2", 1, 3)]);
    trace.truncate(1);
    assert_eq!(listed(&trace), [("index 5 of 2", 2, 1)]);
    trace.push(FrameRecord { diagnostics: vec![(error(0, "no a2"), 1)], ..record(2) });
    assert_eq!(listed(&trace), [("index 5 of 2", 2, 1), ("no a2", 1, 2)]);
}

#[test]
fn past_the_limit_early_frames_go_and_one_warning_names_them() {
    let mut trace = trace_of(2000, 1 << 20);
    let kept = trace.first_kept_frame();
    assert!(trace.memory() <= 1 << 20 && kept > 1000 && !trace.is_full());
    assert_eq!((trace.turns(kept - 1), trace.turns(kept)), (&[][..], &record(kept).turns[..]));
    assert_eq!((trace.log()[0].frame, trace.frames().len()), (kept, 2001));
    let [(message, 1, _)] = listed(&trace)[..] else { panic!("{:?}", listed(&trace)) };
    assert!(message.contains(&format!("frames 0 to {} were dropped", kept - 1)), "{message}");

    trace.truncate(10);
    trace.push(record(11));
    assert!(matches!(listed(&trace)[..], [(message, 1, 10)] if message.contains("frames 0 to 10 ")));
    assert_eq!((trace.turns(11), trace.log()), (&record(11).turns[..], &record(11).log[..]));
}

#[test]
fn a_trace_with_nothing_left_to_drop_is_full() {
    let mut trace = trace_of(0, 1 << 20);
    while !trace.is_full() {
        trace.push(record(trace.last_frame() + 1));
    }
    assert!(trace.diagnostics().last().unwrap().diagnostic.is_error());
}

#[test]
fn the_worst_delays_spikes_and_ends_up_to_any_frame_outlast_their_turns() {
    const SECOND: u64 = tickscope_base::clock::SECOND;
    let fill = |mut trace: Trace| {
        for frame in 0..400_u32 {
            let (mut record, start) = (record(frame), u64::from(frame) * SECOND);
            let span = Some(Span::new(FileId(0), 0..frame as usize % 3));
            // Each script is cut off when it is new, and some end a varying number of frames later.
            let earlier = ScriptId(frame - (frame * 7 % 23).min(frame));
            record.turns = vec![Turn { start, span, ..record.turns[0] }];
            record.turns.push(Turn { script: earlier, start, length: 2, end: TurnEnd::Finished, span });
            let length = u64::from(frame * 13 % 101);
            record.summary = FrameSummary { start, length, set_length: 20, ..record.summary };
            trace.push(record);
        }
        trace
    };
    let (whole, mut thinned) = (fill(Trace::new()), fill(Trace::with_detail_limit(20_000)));
    assert!(thinned.first_kept_frame() > 350);
    let worst = |trace: &Trace, last| {
        let mut waits = std::collections::BTreeMap::new();
        trace.each_delay(last, &mut |delay| {
            // Those that still wait at a dropped frame are not known.
            if trace.end_of(delay.script).is_some_and(|end| end.frame <= last) {
                let worst = waits.entry(delay.pause.span).or_insert(0);
                *worst = delay.wait().max(*worst);
            }
        });
        waits.retain(|_, wait| *wait > 0);
        let spike = trace.spikes(last).map(|(frame, turn)| (frame.length, turn.length)).max();
        (waits, spike, trace.end_of(ScriptId(7)))
    };
    for last in [30, 200, 399] {
        assert!(!worst(&whole, last).0.is_empty());
        assert_eq!(worst(&thinned, last), worst(&whole, last), "up to frame {last}");
    }
    thinned.truncate(200);
    assert_eq!(worst(&thinned, 200), worst(&whole, 200));
}
