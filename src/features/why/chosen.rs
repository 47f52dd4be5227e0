//! The script, log line or error that was asked about, found again after the run has changed.
//!
//! The page knows it by its number, and an edit may give that number to another. So it is remembered by what it is
//! like, and by how many that are alike came before it.

use ecow::{EcoString, eco_format};

use super::Subject;
use tickscope_analysis::insight::why::Records;
use tickscope_base::ScriptId;
use tickscope_base::source::Span;

/// The ways in which two can be alike. See [`likeness`].
const LIKENESSES: usize = 3;
/// How much of the code at a place tells it from others.
const CODE_BYTES: usize = 80;

pub struct Chosen {
    /// As the page knows it, with [`super::Look::choice`].
    pub asked: (Subject, u32),
    /// Absent from a change of the run until it is found.
    now: Option<u32>,
    marks: [Option<(EcoString, usize)>; LIKENESSES],
    /// How many there were when it was last looked for.
    searched: u32,
}

impl Chosen {
    /// Absent for a subject whose number an edit leaves alone, or that the run has yet to reach.
    pub fn new(records: Records, asked: (Subject, u32)) -> Option<Self> {
        let subject = asked.0;
        let (Subject::Script(ScriptId(index)) | Subject::LogLine(index) | Subject::Error(index)) = subject else {
            return None;
        };
        let mark = |way| {
            let own = likeness(records, subject, index, way)?;
            let earlier =
                (0..index).filter(|other| likeness(records, subject, *other, way).as_ref() == Some(&own)).count();
            Some((own, earlier))
        };
        (index < total(records, subject)).then(|| Self {
            asked,
            now: Some(index),
            marks: std::array::from_fn(mark),
            searched: 0,
        })
    }

    pub fn lose(&mut self) {
        (self.now, self.searched) = (None, 0);
    }

    /// One that is in no run, if this run has nothing like it.
    pub fn find(&mut self, records: Records, is_playing: bool) -> Subject {
        let (subject, total) = (self.asked.0, total(records, self.asked.0));
        // A search reads them all, so playback repeats it only now and then.
        if self.now.is_none() && total > self.searched + if is_playing { self.searched / 8 } else { 0 } {
            self.searched = total;
            self.now = self.marks.iter().enumerate().find_map(|(way, mark)| {
                let (own, earlier) = mark.as_ref()?;
                (0..total).filter(|other| likeness(records, subject, *other, way).as_ref() == Some(own)).nth(*earlier)
            });
        }
        let index = self.now.unwrap_or(u32::MAX);
        match subject {
            Subject::Script(_) => Subject::Script(ScriptId(index)),
            Subject::Error(_) => Subject::Error(index),
            _ => Subject::LogLine(index),
        }
    }
}

fn total(records: Records, kind: Subject) -> u32 {
    match kind {
        Subject::Script(_) => records.trace.scripts().len() as u32,
        Subject::Error(_) => records.trace.diagnostics().len() as u32,
        _ => records.trace.log().len() as u32,
    }
}

/// The surest way comes first: its own words, then the code that it came from, then the place of that code.
fn likeness(records: Records, kind: Subject, index: u32, way: usize) -> Option<EcoString> {
    let (words, span) = if let Subject::Script(_) = kind {
        let (script, name) = (&records.trace.scripts()[index as usize], records.trace.name_of(ScriptId(index)));
        // A name that was made from a line's number passes to whatever moves there.
        ((*name != script.name || !name.contains(':')).then_some(name), script.origin)
    } else if let Subject::Error(_) = kind {
        let error = &records.trace.diagnostics()[index as usize].diagnostic;
        (Some(&error.message), error.span)
    } else {
        let entry = &records.trace.log()[index as usize];
        (Some(&entry.text), entry.span)
    };
    if way == 0 {
        return words.cloned();
    }
    let Span { file, start, .. } = span?;
    let file = records.sources.get(file);
    if way == 1 {
        let code = tickscope_base::limits::clipped(file.text.get(start as usize..)?, CODE_BYTES);
        return Some(eco_format!("{} {}", file.path, code.lines().next()?));
    }
    // A line is still the same one only if none has been added or removed.
    Some(eco_format!("{} {} of {}", file.path, file.line_of(start), file.line_of(u32::MAX)))
}
