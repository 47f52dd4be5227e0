//! What `run`, `check`, `sweep` and `hunt` do for a project's CI. Each gives its faults to a [`Gate`], which compares
//! them with the baseline, says whether the command fails, and writes them as SARIF and as GitHub's annotations.

mod baseline;
mod faults;
mod github;
mod sarif;

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::Args;
use tickscope_base::words::counted;

use crate::Status;
use crate::destination::Destination;
use crate::load::{LoadError, Loaded};
use crate::output::{self, Printer};
use baseline::Baseline;
pub use faults::Seen;
use faults::{Fault, Repository};

const MOST_LISTED: usize = 20;

#[derive(Args)]
#[command(next_help_heading = "In CI")]
pub struct CiOptions {
    /// Write the faults to this file as SARIF 2.1.0, for code scanning
    #[arg(long, value_name = "FILE")]
    sarif: Option<PathBuf>,
    /// Print the faults as GitHub Actions annotations too
    #[arg(long)]
    github: bool,
    /// Fail only on faults that this file does not list
    #[arg(long, value_name = "FILE")]
    baseline: Option<PathBuf>,
    /// Write today's faults to the baseline, in place of those that this command wrote before
    #[arg(long, requires = "baseline")]
    update_baseline: bool,
}

pub struct Gate<'a> {
    options: &'a CiOptions,
    /// Such as `run missions/dawn`. It names a part of the baseline, and a category of SARIF results.
    name: String,
    repository: Repository,
    baseline: Baseline,
    sarif_file: Option<Destination>,
    baseline_file: Option<Destination>,
    faults: Vec<Fault>,
}

impl<'a> Gate<'a> {
    /// Call it and [`Gate::open`] before the long work, so that a bad path costs no time.
    pub fn new(options: &'a CiOptions, command: &str, paths: &[PathBuf]) -> Result<Self, Box<LoadError>> {
        let baseline = options.baseline.as_ref().map(|path| Baseline::read(path, options.update_baseline));
        let baseline = baseline.transpose()?.unwrap_or_default();
        let repository = Repository::around(&paths[0]);
        let name = paths.iter().fold(command.to_owned(), |name, path| format!("{name} {}", repository.path_of(path)));
        Ok(Self { options, name, repository, baseline, sarif_file: None, baseline_file: None, faults: Vec::new() })
    }

    /// Makes sure that its files can be written, and that neither is one of these inputs.
    pub fn open(&mut self, input: &Loaded) -> Result<(), Box<LoadError>> {
        let CiOptions { sarif, baseline, update_baseline, .. } = self.options;
        (self.sarif_file, self.baseline_file) = (None, None);
        let open = |path: &PathBuf| Destination::open(path, input);
        self.baseline_file = baseline.as_ref().filter(|_| *update_baseline).map(open).transpose()?;
        self.sarif_file = sarif.as_ref().map(open).transpose()?;
        match sarif.as_ref().zip(baseline.as_ref()) {
            Some((sarif, baseline)) if same_file::is_same_file(sarif, baseline).unwrap_or(false) => {
                Err(LoadError::about(sarif, "is the baseline, so it is not written over"))
            }
            _ => Ok(()),
        }
    }

    /// The gate of a command with one PATH.
    pub fn opened(options: &'a CiOptions, command: &str, path: &Path, input: &Loaded) -> Result<Self, Status> {
        let gate = Self::new(options, command, &[path.into()]);
        gate.and_then(|mut gate| gate.open(input).map(|()| gate)).map_err(|failure| output::refuse(&failure))
    }

    pub fn add<'s>(&mut self, input: &Loaded, seen: impl Iterator<Item = Seen<'s>>) {
        self.faults.extend(self.repository.locate(input, seen));
    }

    /// Prints the command's own report, and then what CI is to have. `status` is what it would be with no fault.
    pub fn finish(
        mut self,
        status: Status,
        is_json: bool,
        report: impl FnOnce(&mut Printer) -> io::Result<()>,
    ) -> Status {
        faults::number(&mut self.faults);
        // Work that was cut short has seen only some of the faults.
        let baseline_file = self.baseline_file.take().filter(|_| status <= Status::ScriptErrors);
        let is_updated = baseline_file.is_some();
        if is_updated {
            self.baseline.replace(&self.name, &self.faults);
        }
        self.baseline.mark_known(&self.name, &mut self.faults);
        let sarif = self.sarif_file.take().map(|file| file.write(|out| sarif::write(out, &self, status)));
        let baseline = baseline_file.map(|file| file.write(|out| self.baseline.write(out)));

        let has_failed = self.faults.iter().any(|fault| fault.fails && !fault.is_known);
        let status = output::print(status.max(Status::of_run(has_failed, false)), |out| {
            report(out)?;
            let mut annotations =
                self.faults.iter().filter(|it| self.options.github && !it.is_known).map(github::annotation);
            if is_json {
                // GitHub reads standard error too.
                return annotations.try_for_each(|line| writeln!(io::stderr(), "{line}"));
            }
            self.print_against_baseline(out, is_updated)?;
            annotations.try_for_each(|line| out.line(&line))
        });
        // A full disk is no reason to lose the report as well.
        [sarif, baseline]
            .into_iter()
            .flatten()
            .filter_map(Result::err)
            .fold(status, |_, failure| output::refuse(&failure))
    }

    fn print_against_baseline(&self, out: &mut Printer, is_updated: bool) -> io::Result<()> {
        let Some(path) = &self.options.baseline else { return Ok(()) };
        let (known, new): (Vec<_>, Vec<_>) = self.faults.iter().partition(|fault| fault.is_known);
        let (path, known) = (path.display(), counted(known.len(), "fault"));
        out.line(&match new.len() {
            0 if is_updated => format!("{path} now lists {known} for `{}`.", self.name),
            0 => format!("No new faults; {path} covers {known}."),
            count => format!("{path} covers {known}, and not {}:", if count == 1 { "this one" } else { "these" }),
        })?;
        for Fault { rule, path, position, message, .. } in new.iter().take(MOST_LISTED) {
            let line = position.map(|(line, _)| format!(":{line}")).unwrap_or_default();
            out.with_margin("  ", &format!("{path}{line}: {rule}: {message}"))?;
        }
        if new.len() > MOST_LISTED { out.line(&format!("  and {} more", new.len() - MOST_LISTED)) } else { Ok(()) }
    }
}
