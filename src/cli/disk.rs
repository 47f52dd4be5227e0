//! Reading files and listing folders, safely on any tree.

use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use ignore::{DirEntry, WalkBuilder};
use tickscope::limits::{MEGABYTE, as_saved};
use tickscope::scenario::{FileRole, Includable, decode, is_built_copy};

/// A file's text, or the end of a sentence on why not. Never reads far past `limit`.
pub fn read_text(path: &Path, limit: usize) -> Result<String, String> {
    Some(decode(&read_bytes(path, limit)?)).filter(|text| text.len() <= limit).ok_or_else(|| over_limit(limit))
}

pub fn over_limit(limit: usize) -> String {
    format!("is over the {} MB limit", limit / MEGABYTE)
}

pub fn open(path: &Path) -> Result<File, String> {
    // Opening a pipe or a device could block for ever.
    if !fs::metadata(path).map_err(unreadable)?.is_file() {
        return Err("is not an ordinary file".into());
    }
    File::open(path).map_err(unreadable)
}

/// `limit` is for the text that they stand for.
pub fn read_bytes(path: &Path, limit: usize) -> Result<Vec<u8>, String> {
    let most = as_saved(limit);
    let mut bytes = Vec::new();
    open(path)?.take(most as u64 + 1).read_to_end(&mut bytes).map_err(unreadable)?;
    if bytes.len() <= most { Ok(bytes) } else { Err(over_limit(limit)) }
}

pub fn unreadable(error: io::Error) -> String {
    match error.kind() {
        ErrorKind::NotFound => "does not exist".into(),
        _ => format!("cannot be read: {error}"),
    }
}

/// What a folder holds, found without opening a file.
#[derive(Default)]
pub struct Listing {
    /// Sorted by name.
    pub files: Vec<ListedFile>,
    pub passed_over: usize,
    /// Those of the files passed over that are read after all if one is included.
    pub others: Includable<ListedFile>,
    /// Subfolders that could not be listed, each with the reason.
    pub unreadable: Vec<(String, String)>,
}

pub struct ListedFile {
    /// Relative to the folder, with `/`.
    pub name: String,
    pub path: PathBuf,
    pub role: FileRole,
}

/// Leaves out hidden folders such as `.git`. Follows links, but enters no folder twice and none above `root`.
pub fn list(root: &Path) -> Result<Listing, String> {
    fs::read_dir(root).map_err(unreadable)?;
    let real_root = fs::canonicalize(root).map_err(unreadable)?;
    let entered = Mutex::new(real_root.ancestors().map(Path::to_path_buf).collect::<BTreeSet<_>>());
    let should_enter = move |folder: &DirEntry| {
        let Ok(real) = fs::canonicalize(folder.path()) else { return true };
        // The walk reaches this folder anyway, and its files should keep their real names.
        let is_shortcut =
            folder.path_is_symlink() && real.strip_prefix(&real_root).is_ok_and(|inner| !inner.iter().any(is_hidden));
        !is_hidden(folder.file_name()) && !is_shortcut && entered.lock().is_ok_and(|mut entered| entered.insert(real))
    };
    // A bare `-` would be taken for standard input.
    let start = Path::new(".").join(root);
    // The game reads no `.gitignore`, and missions often list their generated scripts or private settings in one.
    let walk = WalkBuilder::new(&start)
        .standard_filters(false)
        .follow_links(true)
        .sort_by_file_name(OsStr::cmp)
        .filter_entry(move |entry| !is_folder(entry) || should_enter(entry))
        .build();
    let name_of = |path: &Path| {
        let inner = path.strip_prefix(&start).unwrap_or(path);
        inner.iter().map(OsStr::to_string_lossy).collect::<Vec<_>>().join("/")
    };
    let mut listing = Listing::default();
    for entry in walk {
        match entry {
            Ok(entry) if is_folder(&entry) => {}
            Ok(entry) => {
                let name = name_of(entry.path());
                let path = entry.path().strip_prefix(".").unwrap_or(entry.path()).into();
                match FileRole::of(&name) {
                    FileRole::Other => {
                        listing.passed_over += 1;
                        listing.others.add(&name.clone(), ListedFile { name, path, role: FileRole::Support });
                    }
                    role => listing.files.push(ListedFile { name, path, role }),
                }
            }
            Err(error) => match failed_path(&error) {
                Some(path) if path.is_symlink() && !path.exists() => listing.passed_over += 1,
                Some(path) => {
                    let cause = error.io_error().map_or(ErrorKind::Other, io::Error::kind);
                    listing.unreadable.push((name_of(path) + "/", unreadable(cause.into())));
                }
                // A link back to a folder that is being listed.
                None => {}
            },
        }
    }
    let is_copy = is_built_copy(listing.files.iter().map(|file| file.name.as_str()));
    listing.passed_over += listing.files.extract_if(.., |file| is_copy(&file.name)).count();
    listing.files.sort_by(|a, b| a.name.cmp(&b.name));
    Ok(listing)
}

fn is_folder(entry: &DirEntry) -> bool {
    entry.file_type().is_some_and(|kind| kind.is_dir())
}

fn is_hidden(name: &OsStr) -> bool {
    name.as_encoded_bytes().starts_with(b".")
}

fn failed_path(error: &ignore::Error) -> Option<&Path> {
    match error {
        ignore::Error::WithPath { path, .. } => Some(path),
        ignore::Error::WithDepth { err, .. } => failed_path(err),
        _ => None,
    }
}

/// `name` as the disk spells it, if `folder` has it in any letter case.
pub fn spelling(folder: &Path, name: &str) -> Option<String> {
    let mut parts: Vec<String> = Vec::new();
    for part in name.split('/') {
        let entries = sorted_entries(&folder.join(parts.join("/"))).ok()?;
        // Lower case sorts last, and is preferred.
        let entry = entries.iter().rfind(|entry| entry.file_name().eq_ignore_ascii_case(part))?;
        parts.push(entry.file_name().to_string_lossy().into_owned());
    }
    Some(parts.join("/"))
}

pub fn sorted_entries(folder: &Path) -> io::Result<Vec<fs::DirEntry>> {
    let mut entries = fs::read_dir(folder)?.collect::<io::Result<Vec<_>>>()?;
    entries.sort_by_cached_key(fs::DirEntry::file_name);
    Ok(entries)
}
