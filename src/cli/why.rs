//! `tickscope why`.

use std::io;
use std::path::PathBuf;

use clap::Args;
use serde::Serialize;
use tickscope::insight::findings::{self, Finding};
use tickscope::insight::why::{Inquiry, Question, Subject};
use tickscope::report::Run;
use tickscope::scenario::MachineName;
use tickscope::source::Span;
use tickscope::trace::network::MachineId;
use tickscope::trace::{ScriptInfo, Trace};

use crate::exclusions::Exclusions;
use crate::output::{self, Printer};
use crate::run::simulate;
use crate::settings::Settings;
use crate::{Status, events};

/// Rises when a field changes its meaning or goes. Adding one does not raise it.
const VERSION: u32 = 1;
const MOST_ANSWERS: usize = 5;
const MOST_CHOICES: usize = 12;

#[derive(Args)]
#[command(after_help = "With no subject, it explains the run's errors and findings, or else its log. A subject is \
                        matched in any letter case, by a part of its text or by its place, such as init.sqf:3.")]
pub struct WhyOptions {
    /// A script, a folder or a scenario file
    path: PathBuf,
    /// Explain the scripts with this name
    #[arg(long, group = "subject", value_name = "NAME")]
    script: Option<String>,
    /// Explain the log lines with this text
    #[arg(long, group = "subject", value_name = "TEXT", allow_hyphen_values = true)]
    log: Option<String>,
    /// Explain the findings, or those of this kind
    #[arg(long, group = "subject", value_name = "KIND", num_args = 0..=1, default_missing_value = "")]
    finding: Option<String>,
    /// Explain the errors, or those with this text
    #[arg(long, group = "subject", value_name = "TEXT", num_args = 0..=1, default_missing_value = "")]
    error: Option<String>,
    /// Explain a script as of this frame [default: its last], or keep to what arose in it. Alone, explain the frame
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..), allow_negative_numbers = true)]
    frame: Option<u32>,
    /// Keep to one machine, such as server or "client 1"
    #[arg(long, value_name = "NAME")]
    machine: Option<MachineName>,
    #[command(flatten)]
    settings: Settings,
    #[command(flatten)]
    exclusions: Exclusions,
    /// Print the answers as JSON
    #[arg(long)]
    json: bool,
}

/// Something in the run that can be asked about.
struct Topic<'a> {
    machine: MachineId,
    /// That machine's own.
    frame: u32,
    span: Option<Span>,
    /// What a person would know it by.
    text: &'a str,
    about: About<'a>,
}

enum About<'a> {
    Subject(Subject),
    Finding(&'a Finding),
}

#[derive(Serialize)]
struct WhyReport {
    version: u32,
    /// There may be more than were explained.
    matches: usize,
    answers: Vec<Answer>,
}

#[derive(Serialize)]
struct Answer {
    subject: &'static str,
    title: String,
    machine: Option<String>,
    frame: u32,
    file: Option<String>,
    line: Option<u32>,
    sentences: Vec<String>,
    remedy: Option<&'static str>,
    #[serde(skip)]
    on: Option<String>,
}

pub fn why(options: &WhyOptions) -> Status {
    let scenario = match options.settings.load(&options.path, &options.exclusions) {
        Ok(loaded) => loaded.scenario,
        Err(status) => return status,
    };
    let (run, is_interrupted) = simulate(&scenario);
    let found = findings::find(run.trace());
    let topics = match options.choose(&run, &found) {
        Ok(topics) => topics,
        Err(reason) => return output::complain(&reason),
    };
    let mut inquiry = Inquiry::new(&scenario, &run);
    let answers = topics.iter().take(MOST_ANSWERS).map(|topic| answer(&mut inquiry, &run, topic)).collect();
    let report = WhyReport { version: VERSION, matches: topics.len(), answers };
    output::print(Status::of_run(false, is_interrupted), |out| {
        if options.json { out.json(&report) } else { print(out, &report) }
    })
}

impl WhyOptions {
    /// In the order of the run. If there is none, says what there is instead.
    fn choose<'a>(&self, run: &'a Run, found: &'a [Finding]) -> Result<Vec<Topic<'a>>, String> {
        let trace = run.trace();
        let is_wanted = |id| self.machine.is_none_or(|name| trace.machine_name(id) == Some(name));
        let machines = || trace.machines().filter(|(id, _)| is_wanted(*id));
        let last = machines().map(|(_, own)| own.last_frame()).max().ok_or("the run has no such machine")?;
        if self.frame.is_some_and(|frame| frame > last) {
            return Err(format!("the run ended in frame {last}"));
        }
        let each =
            |list: fn(MachineId, &'a Trace) -> Vec<Topic<'a>>| machines().flat_map(move |(id, own)| list(id, own));
        let findings = || found.iter().filter(|it| is_wanted(it.machine)).map(Topic::from);
        let (noun, wanted, mut all): (_, _, Vec<_>) = match self {
            Self { script: Some(name), .. } => ("script", name.as_str(), each(scripts).collect()),
            Self { log: Some(text), .. } => ("log line", text, each(log_lines).collect()),
            Self { finding: Some(kind), .. } => ("finding", kind, findings().collect()),
            Self { error: Some(text), .. } => ("error", text, each(errors).collect()),
            Self { frame: Some(frame), .. } => {
                let about = || About::Subject(Subject::Frame);
                return Ok(machines()
                    .map(|(machine, _)| Topic { machine, frame: *frame, span: None, text: "", about: about() })
                    .collect());
            }
            _ => {
                let kinds: [Vec<_>; 3] =
                    [each(errors).chain(findings()).collect(), each(log_lines).collect(), each(scripts).collect()];
                ("script", "", kinds.into_iter().find(|topics| !topics.is_empty()).unwrap_or_default())
            }
        };
        match self.frame {
            Some(frame) if self.script.is_some() => all.iter_mut().for_each(|topic| topic.frame = frame),
            Some(frame) => all.retain(|topic| topic.frame == frame),
            None => {}
        }
        if self.script.is_none() {
            all.sort_by_key(|topic| trace.step_of(topic.machine, topic.frame));
        }
        let wanted = wanted.to_lowercase().replace('\\', "/");
        let text_of = |topic: &Topic| topic.text.to_lowercase().replace('\\', "/");
        let is_exact = |topic: &Topic| {
            let place = topic.span.map(|span| run.sources().place(span));
            let place = place.map(|it| format!("/{}:{}", it.file.to_lowercase(), it.line));
            text_of(topic) == wanted || place.is_some_and(|place| place.ends_with(&format!("/{wanted}")))
        };
        // `--script init.sqf` means that script, and not all those that it spawned.
        let has_exact = !wanted.is_empty() && all.iter().any(is_exact);
        let matches = |topic: &Topic| if has_exact { is_exact(topic) } else { text_of(topic).contains(&wanted) };
        let (chosen, others): (Vec<_>, Vec<_>) = all.into_iter().partition(matches);
        if chosen.is_empty() { Err(nothing_like(noun, self.frame, &others)) } else { Ok(chosen) }
    }
}

fn nothing_like(noun: &str, frame: Option<u32>, others: &[Topic]) -> String {
    let within = frame.map(|frame| format!(" in frame {frame}")).unwrap_or_default();
    let texts: indexmap::IndexSet<_> = others.iter().map(|topic| tickscope::limits::clipped(topic.text, 80)).collect();
    if texts.is_empty() {
        return format!("the run has no {noun}{within}");
    }
    let listed: String = texts.iter().take(MOST_CHOICES).map(|text| format!("\n  {text}")).collect();
    let more =
        if texts.len() > MOST_CHOICES { format!("\n  and {} more", texts.len() - MOST_CHOICES) } else { String::new() };
    format!("the run has no such {noun}{within}. It has:{listed}{more}")
}

/// Each as of its last frame.
fn scripts(machine: MachineId, own: &Trace) -> Vec<Topic<'_>> {
    let topic = |script: &ScriptInfo| Topic {
        machine,
        frame: own.end_of(script.id).map_or(own.last_frame(), |end| end.frame),
        span: script.origin,
        text: own.name_of(script.id),
        about: About::Subject(Subject::Script(script.id)),
    };
    own.scripts().iter().filter(|script| !script.is_background()).map(topic).collect()
}

fn log_lines(machine: MachineId, own: &Trace) -> Vec<Topic<'_>> {
    let about = |index| About::Subject(Subject::LogLine(index));
    let lines = (0..).zip(own.log());
    lines
        .map(|(index, it)| Topic { machine, frame: it.frame, span: it.span, text: &it.text, about: about(index) })
        .collect()
}

fn errors(machine: MachineId, own: &Trace) -> Vec<Topic<'_>> {
    let errors = (0..).zip(own.diagnostics()).filter(|(_, seen)| seen.diagnostic.is_error());
    let topics = errors.map(|(index, seen)| Topic {
        machine,
        frame: seen.first_frame,
        span: seen.diagnostic.span,
        text: &seen.diagnostic.message,
        about: About::Subject(Subject::Error(index)),
    });
    topics.collect()
}

impl<'a> From<&'a Finding> for Topic<'a> {
    fn from(finding: &'a Finding) -> Self {
        let Finding { kind, machine, span, frame, .. } = *finding;
        Self { machine, frame, span: Some(span), text: kind.name(), about: About::Finding(finding) }
    }
}

fn answer(inquiry: &mut Inquiry, run: &Run, topic: &Topic) -> Answer {
    let (question, finding) = match topic.about {
        About::Finding(finding) => (inquiry.question_about(finding), Some(finding)),
        // The playhead cannot stand on start-up, so questions begin in frame 1.
        About::Subject(subject) => (Question { subject, frame: topic.frame.max(1), turn: None }, None),
    };
    let (subject, title) = match topic.about {
        About::Finding(_) => ("finding", topic.text.into()),
        About::Subject(Subject::Script(_)) => ("script", topic.text.into()),
        About::Subject(Subject::LogLine(_)) => ("log", format!("“{}”", topic.text)),
        About::Subject(Subject::Error(_)) => ("error", format!("“{}”", topic.text)),
        About::Subject(_) => ("frame", "The frame".into()),
    };
    let explanation = inquiry.explain(topic.machine, question);
    let told = explanation.iter().flat_map(|it| &it.sentences).map(ToString::to_string);
    let sentences = finding.map(|it| format!("{}.", it.message)).into_iter().chain(told).collect();
    let (file, line) = topic.span.map(|span| run.sources().place(span)).map(|it| (it.file.into(), it.line)).unzip();
    let machine = run.trace().machine_name(topic.machine).map(|name| name.to_string());
    let (remedy, on) = (finding.map(|it| it.remedy), events::on(run.trace(), topic.machine));
    Answer { subject, title, machine, frame: topic.frame, file, line, sentences, remedy, on }
}

fn print(out: &mut Printer, report: &WhyReport) -> io::Result<()> {
    for (index, Answer { subject, title, frame, file, line, sentences, remedy, on, .. }) in
        report.answers.iter().enumerate()
    {
        let place = file.as_ref().zip(*line).filter(|_| *subject == "finding");
        let at = place.map(|(file, line)| format!(" at {file}:{line}")).unwrap_or_default();
        let (gap, on) = (if index > 0 { "\n" } else { "" }, on.as_ref().map(|on| format!(" {on}")).unwrap_or_default());
        out.with_margin("", &format!("{gap}{title}{at}, frame {frame}{on}"))?;
        sentences.iter().try_for_each(|sentence| out.with_margin("  ", sentence))?;
        remedy.iter().try_for_each(|remedy| out.with_margin("  help: ", remedy))?;
    }
    match report.matches - report.answers.len() {
        0 => Ok(()),
        more => {
            out.line(&format!("\nThere are {more} more. Choose among them by text or place, --frame or --machine."))
        }
    }
}
