//! Reading files and listing folders, safely on any tree.

use std::collections::{BTreeSet, VecDeque};
use std::fs::{self, File};
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};

use tickscope::limits::{MEGABYTE, as_saved};
use tickscope::scenario::{FileRole, decode};

/// A file's text, or the end of a sentence on why not. Never reads far past `limit`.
pub fn read_text(path: &Path, limit: usize) -> Result<String, String> {
    // SharedState a pipe or a device could block for ever.
    if !fs::metadata(path).map_err(unreadable)?.is_file() {
        return Err("is not an ordinary file".into());
    }
    let most = as_saved(limit);
    let mut bytes = Vec::new();
    File::open(path).and_then(|file| file.take(most as u64 + 1).read_to_end(&mut bytes)).map_err(unreadable)?;
    let text = (bytes.len() <= most).then(|| decode(&bytes)).filter(|text| text.len() <= limit);
    text.ok_or_else(|| format!("is over the {} MB limit", limit / MEGABYTE))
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
    let real_root = fs::canonicalize(root).map_err(unreadable)?;
    let mut entered: BTreeSet<_> = real_root.ancestors().skip(1).map(Path::to_path_buf).collect();
    let mut waiting = VecDeque::from([(root.to_path_buf(), String::new())]);
    let mut listing = Listing::default();
    while let Some((folder, prefix)) = waiting.pop_front() {
        if fs::canonicalize(&folder).is_ok_and(|real| !entered.insert(real)) {
            continue;
        }
        let entries = match sorted_entries(&folder) {
            Ok(entries) => entries,
            Err(error) if prefix.is_empty() => return Err(unreadable(error)),
            Err(error) => {
                listing.unreadable.push((prefix, unreadable(error)));
                continue;
            }
        };
        for entry in entries {
            let (path, own_name) = (entry.path(), entry.file_name());
            let name = format!("{prefix}{}", own_name.to_string_lossy());
            let kind = entry.file_type().ok();
            let is_folder = kind.is_some_and(|kind| kind.is_dir());
            let is_linked_folder = kind.is_some_and(|kind| kind.is_symlink()) && path.is_dir();
            match FileRole::of(&name) {
                _ if (is_folder || is_linked_folder) && own_name.as_encoded_bytes().starts_with(b".") => {}
                _ if is_folder => waiting.push_front((path, name + "/")),
                // Links go last, so that a file keeps its real name.
                _ if is_linked_folder => waiting.push_back((path, name + "/")),
                FileRole::Other => listing.passed_over += 1,
                role => listing.files.push(ListedFile { name, path, role }),
            }
        }
    }
    listing.files.sort_by(|a, b| a.name.cmp(&b.name));
    Ok(listing)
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
