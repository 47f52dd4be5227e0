//! A file that a command is to write. Every such file goes through here, so that none can replace a person's work.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use tickscope::scenario::FileRole;

use crate::load::{Home, LoadError, Loaded};

pub struct Destination {
    path: PathBuf,
    file: File,
    /// Whether opening made it, and nothing has been written since.
    is_unused: bool,
}

impl Destination {
    /// Call it before the long work, so that a bad path costs no time. What the file holds stays until the write.
    pub fn open(path: &Path, input: &Loaded) -> Result<Self, Box<LoadError>> {
        if is_input(path, input) {
            let mut refusal = LoadError::about(path, "is an input, or is named as one, so it is not written over");
            refusal.error.hint = Some("give the output a name of its own, such as `out.json`".into());
            return Err(refusal);
        }
        let is_unused = path.symlink_metadata().is_err();
        let file = File::options().write(true).create(true).truncate(false).open(path);
        Ok(Self { path: path.into(), file: file.map_err(|error| unwritable(path, &error))?, is_unused })
    }

    pub fn write(mut self, write: impl FnOnce(&mut BufWriter<&File>) -> io::Result<()>) -> Result<(), Box<LoadError>> {
        self.is_unused = false;
        let replace = || {
            // A pipe has no length to set.
            if self.file.metadata()?.is_file() {
                self.file.set_len(0)?;
            }
            let mut out = BufWriter::new(&self.file);
            write(&mut out)?;
            out.flush()
        };
        replace().map_err(|error| unwritable(&self.path, &error))
    }
}

impl Drop for Destination {
    /// A hunt that finds nothing has no witness, and an empty file would look like one.
    fn drop(&mut self) {
        if self.is_unused {
            let _ = fs::remove_file(&self.path);
        }
    }
}

/// Whether it was read, under any name, or is a kind of file that a run reads. This run may have had no use for it.
fn is_input(path: &Path, input: &Loaded) -> bool {
    let is_read =
        |path: &Path| FileRole::of(&path.file_name().unwrap_or_default().to_string_lossy()) != FileRole::Other;
    let is_same = |other: &Path| same_file::is_same_file(path, other).unwrap_or(false);
    let was_read = || match &input.home {
        Home::File(file) => is_same(file),
        Home::Folder(folder) => {
            let mut names = input.scenario.files.keys().map(String::as_str).chain(["scenario.json"]);
            names.any(|name| is_same(&folder.join(name)))
        }
    };
    is_read(path) || fs::canonicalize(path).is_ok_and(|real| is_read(&real)) || (path.is_file() && was_read())
}

fn unwritable(path: &Path, error: &io::Error) -> Box<LoadError> {
    LoadError::about(path, &format!("cannot be written: {error}"))
}
