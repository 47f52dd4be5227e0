//! `tickscope lesson`: tests lessons for their author.

use std::io;
use std::path::Path;

use tickscope::lesson::{Audit, Lesson, LessonError};
use tickscope::limits::{FILE_BYTES, MEGABYTE, SCENARIO_BYTES};
use tickscope::scenario::{SETTINGS_FILE, ScenarioError};

use crate::load::LoadError;
use crate::output::{self, Printer};
use crate::{LessonOptions, Status, disk};

pub fn lesson(options: &LessonOptions) -> Status {
    options.folders.iter().map(|folder| test(folder)).max().unwrap_or(Status::Clean)
}

fn test(folder: &Path) -> Status {
    let lesson = match load(folder) {
        Ok(lesson) => lesson,
        Err(failure) => return output::refuse(&failure),
    };
    let audit = Audit::of(&lesson);
    let status = if audit.faults.is_empty() { Status::Clean } else { Status::ScriptErrors };
    output::print(status, |printer| print(printer, &lesson, &audit))
}

fn print(printer: &mut Printer, lesson: &Lesson, audit: &Audit) -> io::Result<()> {
    printer.with_margin("", &format!("{}: {}", lesson.name, lesson.title))?;
    for (heading, outcome) in
        [("Prediction", &audit.prediction), ("Start", &audit.start), ("Solution", &audit.solution)]
    {
        printer.line(&format!("  {heading}"))?;
        for verdict in &outcome.verdicts {
            let margin = if verdict.passed { "    pass  " } else { "    FAIL  " };
            printer.with_margin(margin, &format!("{} ({})", verdict.text, verdict.measured))?;
        }
        outcome.notes.iter().try_for_each(|note| printer.with_margin("    note  ", note))?;
    }
    for (folder, outcome) in &audit.answers {
        printer.line(&format!("  {folder}"))?;
        match outcome.verdicts.iter().find(|verdict| !verdict.passed) {
            Some(verdict) => printer.with_margin("    FAIL  ", &format!("{} ({})", verdict.text, verdict.measured))?,
            None => printer.line("    pass  Every check")?,
        }
    }
    if audit.faults.is_empty() {
        printer.line("The lesson works: its prediction holds, its start fails and its solution passes.")?;
    }
    audit.faults.iter().try_for_each(|fault| printer.line(fault))?;
    printer.line("")
}

fn load(folder: &Path) -> Result<Lesson, Box<LoadError>> {
    if folder.is_file() {
        return Err(LoadError::about(folder, "is a file; give the lesson's folder"));
    }
    let listing = disk::list(folder).map_err(|why| LoadError::about(folder, &why))?;
    if let Some((name, why)) = listing.unreadable.first() {
        return Err(LoadError::about(&folder.join(name), why));
    }
    // A listing knows settings only at its top.
    let settings = ["start", "solution"].map(|part| format!("{part}/{SETTINGS_FILE}"));
    let settings = settings.into_iter().filter_map(|name| disk::spelling(folder, &name));
    let names =
        Lesson::FILES.map(|name| disk::spelling(folder, name).unwrap_or(name.into())).into_iter().chain(settings);
    let (mut files, mut bytes) = (Vec::new(), 0);
    for name in names.chain(listing.files.into_iter().map(|file| file.name)) {
        let path = folder.join(&name);
        let text = disk::read_text(&path, FILE_BYTES).map_err(|why| LoadError::about(&path, &why))?;
        bytes += text.len();
        if bytes > SCENARIO_BYTES {
            return Err(LoadError::about(folder, &format!("is over the {} MB limit", SCENARIO_BYTES / MEGABYTE)));
        }
        files.push((name, text));
    }
    let whole_path = folder.canonicalize().unwrap_or_else(|_| folder.into());
    let name = whole_path.file_name().unwrap_or_default().to_string_lossy();
    Lesson::from_folder(&name, files.clone()).map_err(|LessonError { file, error }| {
        let file = disk::spelling(folder, &file).unwrap_or(file);
        let path = folder.join(&file);
        let json = files.into_iter().find(|(name, _)| *name == file).map(|(_, text)| text).unwrap_or_default();
        let error = match error.position {
            Some(_) => error,
            None => ScenarioError { message: format!("{}: {}", path.display(), error.message), ..error },
        };
        Box::new(LoadError { error, path, json })
    })
}
