//! Why a variable had no value on one machine: nobody sent it there, or it came too late.

use super::sentence::Prose;
use super::{Crossing, Evidence, Fact, Need, Part, Question, Records, Subject, Wanted, overlaps};
use tickscope_base::ScriptId;
use tickscope_base::source::Span;
use tickscope_model::trace::network::{Delivery, MessageKind, Miss, NetworkFault, NetworkFaultKind};

/// One explanation tells of this many variables, the latest first.
const MOST_MISSES: usize = 2;

/// `script` is the one that the subject is about.
pub fn tell(
    records: Records,
    crossing: Crossing,
    question: Question,
    script: Option<ScriptId>,
    prose: &mut Prose,
) -> Result<(), Need> {
    let mut told = Vec::new();
    for miss in crossing.run.misses().rev().filter(|miss| miss.machine == crossing.machine) {
        if told.len() < MOST_MISSES
            && !told.contains(&&miss.variable)
            && bears_on(records, crossing, miss, question, script)
        {
            told.push(&miss.variable);
            let (variable, frame) = (Part::code(&miss.variable), Part::frame(Fact::Frame, miss.frame, None));
            let parts = [variable, crossing.name(miss.machine), frame, records.line(Some(miss.span))];
            prose.say("{} had no value on {} when it was read {}{}.", &parts);
            tell_cause(records, crossing, miss, prose)?;
        }
    }
    Ok(())
}

fn bears_on(records: Records, crossing: Crossing, miss: &Miss, question: Question, script: Option<ScriptId>) -> bool {
    let line = |span: Span| (span.file, records.sources.get(span.file).line_of(span.start));
    match question.subject {
        Subject::Script(script) => miss.script == script && miss.frame <= question.frame,
        Subject::Error(index) => records.trace.diagnostics().get(index as usize).is_some_and(|seen| {
            let is_in_turn = Some(miss.script) == script && miss.frame == seen.first_frame;
            is_in_turn || seen.diagnostic.span.is_some_and(|span| overlaps(span, miss.span))
        }),
        // A place records only its first miss, so the same line goes on missing until the value comes.
        Subject::LogLine(index) => records.trace.log().get(index as usize).is_some_and(|entry| {
            (miss.frame, miss.at) <= (entry.frame, entry.at)
                && (miss.script == entry.script || entry.span.map(line) == Some(line(miss.span)))
                && arrival(crossing, miss).is_none_or(|delivery| delivery.frame > entry.frame)
        }),
        _ => false,
    }
}

/// The first value that the machine was sent after the read.
fn arrival<'a>(crossing: Crossing<'a>, miss: &Miss) -> Option<&'a Delivery> {
    crossing.deliveries().find(|Delivery { message, frame, .. }| {
        (message.to, message.kind) == (miss.machine, MessageKind::Variable)
            && *frame > miss.frame
            && message.name.eq_ignore_ascii_case(&miss.variable)
    })
}

fn tell_cause(records: Records, crossing: Crossing, miss: &Miss, prose: &mut Prose) -> Result<(), Need> {
    if let Some(Delivery { message, frame, .. }) = arrival(crossing, miss) {
        let (origin, handled) = (message.origin, Evidence::at(*frame, None));
        let sent = Part::time(Fact::SentAt, origin.at, crossing.sending(origin));
        if message.arrives > miss.at {
            let late = Part::time(Fact::TooLate, message.arrives - miss.at, handled);
            prose.say("It was sent at {} and arrived {} after this line read it.", &[sent, late]);
        } else {
            prose.say("It was sent at {} and had just arrived, but messages wait for the start of a frame.", &[sent]);
        }
        let frame = crossing.frame(origin.machine, origin.script, origin.frame);
        prose.say("{} sent it {}{}.", &[crossing.capitalised(origin.machine), frame, records.line(origin.span)]);
        return Ok(());
    }
    let holder = crossing.run.network_faults(crossing.run.last_frame()).find_map(|fault| match fault {
        NetworkFault { machine, span, kind: NetworkFaultKind::Unsent { holder, .. }, .. } => {
            ((*machine, *span) == (miss.machine, miss.span)).then_some(*holder)
        }
        _ => None,
    });
    let Some(holder) = holder else {
        // Messages are dropped with the frames that they came in.
        if crossing.run.step_of(miss.machine, miss.frame) >= crossing.run.first_kept_frame() {
            prose.say("No message has brought it since, as far as the run has gone.", &[]);
        }
        return Ok(());
    };
    let wanted = Wanted { machine: holder, variable: miss.variable.clone() };
    let (_, setter) = crossing.setters.iter().find(|(known, _)| *known == wanted).ok_or(Need::Setter(wanted))?;
    match setter {
        Some(setter) => {
            let frame = crossing.frame(holder, setter.script, setter.frame);
            prose.say("{} first set it {}{}", &[crossing.capitalised(holder), frame, records.line(setter.span)]);
        }
        None => prose.say("{} has it", &[crossing.capitalised(holder)]),
    }
    let was_ever_sent = crossing.deliveries().any(|Delivery { message, .. }| {
        message.kind == MessageKind::Variable && message.name.eq_ignore_ascii_case(&miss.variable)
    });
    let ending = if was_ever_sent { " and never sent that value to {}." } else { " and never sent it." };
    prose.add(ending, &[crossing.name(miss.machine)]);
    Ok(())
}
