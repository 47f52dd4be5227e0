//! The script or log line that was asked about, found again after the run has changed.
//!
//! The page knows it by its number, and an edit may give that number to another. So it is remembered by what it is
//! like, and by how many that are alike came before it.

use ecow::{EcoString, eco_format};

use super::Subject;
use crate::session::run::Run;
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
    pub fn new(run: &Run, asked: (Subject, u32)) -> Option<Self> {
        let subject = asked.0;
        let (Subject::Script(ScriptId(index)) | Subject::LogLine(index)) = subject else { return None };
        let mark = |way| {
            let own = likeness(run, subject, index, way)?;
            let earlier = (0..index).filter(|other| likeness(run, subject, *other, way).as_ref() == Some(&own)).count();
            Some((own, earlier))
        };
        (index < total(run, subject)).then(|| Self {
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
    pub fn find(&mut self, run: &Run, is_playing: bool) -> Subject {
        let (subject, total) = (self.asked.0, total(run, self.asked.0));
        // A search reads them all, so playback repeats it only now and then.
        if self.now.is_none() && total > self.searched + if is_playing { self.searched / 8 } else { 0 } {
            self.searched = total;
            self.now = self.marks.iter().enumerate().find_map(|(way, mark)| {
                let (own, earlier) = mark.as_ref()?;
                (0..total).filter(|other| likeness(run, subject, *other, way).as_ref() == Some(own)).nth(*earlier)
            });
        }
        let index = self.now.unwrap_or(u32::MAX);
        if let Subject::Script(_) = subject { Subject::Script(ScriptId(index)) } else { Subject::LogLine(index) }
    }
}

fn total(run: &Run, kind: Subject) -> u32 {
    (if let Subject::Script(_) = kind { run.trace.scripts().len() } else { run.trace.log().len() }) as u32
}

/// The surest way comes first: its own words, then the code that it came from, then the place of that code.
fn likeness(run: &Run, kind: Subject, index: u32, way: usize) -> Option<EcoString> {
    let (words, span) = if let Subject::Script(_) = kind {
        let (script, name) = (&run.trace.scripts()[index as usize], run.trace.name_of(ScriptId(index)));
        // A name that was made from a line's number passes to whatever moves there.
        ((*name != script.name || !name.contains(':')).then_some(name), script.origin)
    } else {
        let entry = &run.trace.log()[index as usize];
        (Some(&entry.text), entry.span)
    };
    if way == 0 {
        return words.cloned();
    }
    let Span { file, start, .. } = span?;
    let file = run.sources().get(file);
    if way == 1 {
        let code = tickscope_base::limits::clipped(file.text.get(start as usize..)?, CODE_BYTES);
        return Some(eco_format!("{} {}", file.path, code.lines().next()?));
    }
    // A line is still the same one only if none has been added or removed.
    Some(eco_format!("{} {} of {}", file.path, file.line_of(start), file.line_of(u32::MAX)))
}
