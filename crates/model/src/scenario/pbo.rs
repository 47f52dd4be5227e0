//! Opens a PBO, the game's archive: a list of names and sizes, and then each file's bytes in that order.

use std::io::{self, BufRead, ErrorKind, Read, Seek, SeekFrom};

use super::files::{FileRole, Includable, file_limit, is_built_copy, plain_path, read_file};
use tickscope_base::limits::{MEGABYTE, SCENARIO_BYTES, as_saved};
use tickscope_base::paths::is_prefix_file;

// The ways of packing, as their four bytes stand in the file.
const PROPERTIES: &[u8; 4] = b"sreV";
const COMPRESSED: &[u8; 4] = b"srpC";
const STORED: &[u8; 4] = &[0; 4];

const LONGEST_NAME: u64 = 1024;
/// Several times the game's own largest.
const MOST_ENTRIES: usize = 100_000;

/// What was worth reading in a PBO.
#[derive(Debug, Default)]
pub struct Unpacked {
    /// Paths and texts. The prefix is a `$PBOPREFIX$` among them.
    pub files: Vec<(String, String)>,
    pub passed_over: usize,
    /// Paths, each with the end of a sentence on why it could not be read.
    pub damaged: Vec<(String, String)>,
}

struct Entry {
    path: String,
    packing: [u8; 4],
    /// Of the file, if it is compressed.
    full_size: usize,
    size: usize,
    /// From the end of the list.
    offset: u64,
}

/// Reads only the files that a folder's would be. Unless the archive is the whole project, they come in a folder named
/// after it. The error ends a sentence that begins with its `path`.
pub fn unpack_pbo(mut source: impl BufRead + Seek, path: &str, is_alone: bool) -> Result<Unpacked, String> {
    let unlisted = |error: io::Error| match error.kind() {
        ErrorKind::UnexpectedEof => "is cut off within its list of files, or is not a PBO".to_owned(),
        _ => format!("is not a PBO that can be read: {error}"),
    };
    let (entries, prefix) = list(&mut source).map_err(unlisted)?;
    let start = source.stream_position().map_err(unlisted)?;
    let is_copy = is_built_copy(entries.iter().map(|entry| entry.path.as_str()));
    let (mut wanted, mut others) = (Vec::new(), Includable::default());
    for entry in entries.iter().filter(|entry| !is_copy(&entry.path)) {
        match FileRole::of(&entry.path) {
            _ if prefix.is_some() && is_prefix_file(&entry.path.to_lowercase()) => {}
            FileRole::Other | FileRole::Archive | FileRole::Settings => others.add(&entry.path, entry),
            _ => wanted.push(entry),
        }
    }
    let (mut unpacked, mut bytes) = (Unpacked::default(), 0_usize);
    while let Some(entry) = wanted.pop() {
        match contents(&mut source, start, entry, &mut bytes).and_then(|bytes| read_file(&entry.path, &bytes)) {
            Ok((path, text)) if text.len() > file_limit(&path) => {
                unpacked.damaged.push((entry.path.clone(), over_limit(file_limit(&path))));
            }
            Ok((path, text)) => {
                bytes += text.len();
                wanted.extend(others.take_included_by(&text));
                unpacked.files.push((path, text));
            }
            Err(why) => unpacked.damaged.push((entry.path.clone(), why)),
        }
        // Each file has counted twice, as it is saved and as text.
        if bytes > 2 * SCENARIO_BYTES {
            return Err(format!("holds scripts over the {} MB limit for a scenario", SCENARIO_BYTES / MEGABYTE));
        }
    }
    unpacked.damaged.reverse();
    unpacked.passed_over = entries.len() - unpacked.files.len() - unpacked.damaged.len();
    unpacked.files.extend(prefix.map(|prefix| ("$PBOPREFIX$".into(), prefix)));
    if let Some((folder, _)) = path.rsplit_once('.').filter(|_| !is_alone) {
        unpacked.files.iter_mut().chain(&mut unpacked.damaged).for_each(|(path, _)| *path = format!("{folder}/{path}"));
    }
    Ok(unpacked)
}

fn list(source: &mut impl BufRead) -> io::Result<(Vec<Entry>, Option<String>)> {
    let (mut entries, mut prefix, mut offset, mut has_properties) = (Vec::new(), None, 0, false);
    for _ in 0..MOST_ENTRIES {
        let name = string(source)?;
        if has_properties {
            has_properties = !name.is_empty();
            let value = if has_properties { string(source)? } else { String::new() };
            prefix = if name.eq_ignore_ascii_case("prefix") { Some(value) } else { prefix };
            continue;
        }
        let mut fields = [[0; 4]; 5];
        source.read_exact(fields.as_flattened_mut())?;
        let [packing, full_size, _, _, size] = fields;
        let [full_size, size] = [full_size, size].map(|field| u32::from_le_bytes(field) as usize);
        if !name.is_empty() {
            entries.push(Entry { path: plain_path(&name), packing, full_size, size, offset });
            offset += size as u64;
        } else if &packing == PROPERTIES {
            has_properties = true;
        } else {
            return Ok((entries, prefix));
        }
    }
    Err(io::Error::other("it lists over 100,000 files"))
}

fn string(source: &mut impl BufRead) -> io::Result<String> {
    let mut bytes = Vec::new();
    source.take(LONGEST_NAME).read_until(0, &mut bytes)?;
    match bytes.pop() {
        Some(0) => Ok(String::from_utf8_lossy(&bytes).into_owned()),
        _ => Err(ErrorKind::UnexpectedEof.into()),
    }
}

/// Adds the size of what it reads to `total`.
fn contents(source: &mut (impl Read + Seek), start: u64, entry: &Entry, total: &mut usize) -> Result<Vec<u8>, String> {
    let (limit, is_compressed) = (file_limit(&entry.path), &entry.packing == COMPRESSED);
    let size = if is_compressed { entry.size.max(entry.full_size) } else { entry.size };
    if !is_compressed && &entry.packing != STORED {
        return Err("is encrypted or damaged in its PBO".into());
    } else if size > as_saved(limit) {
        return Err(over_limit(limit));
    }
    let mut bytes = Vec::new();
    let read = source.seek(SeekFrom::Start(start + entry.offset));
    if read.and_then(|_| source.take(entry.size as u64).read_to_end(&mut bytes)).ok() != Some(entry.size) {
        return Err("lies past the end of its PBO, which is cut off".into());
    }
    *total += size;
    if is_compressed { expand(&bytes, entry.full_size).ok_or("is damaged in its PBO".into()) } else { Ok(bytes) }
}

fn over_limit(limit: usize) -> String {
    format!("is over the {} MB limit", limit / MEGABYTE)
}

/// The game's LZSS. Each bit of a flag byte stands for a plain byte, or for two that say how far back to copy from and
/// how much. What lies before the start is spaces. The sum of all bytes comes last.
fn expand(packed: &[u8], size: usize) -> Option<Vec<u8>> {
    let (body, sum) = packed.split_last_chunk()?;
    let (mut input, mut output) = (body.iter().copied(), Vec::new());
    while output.len() < size {
        let flags = input.next()?;
        for bit in 0..8 {
            if output.len() == size {
                break;
            } else if flags >> bit & 1 == 1 {
                output.push(input.next()?);
                continue;
            }
            let (low, high) = (usize::from(input.next()?), usize::from(input.next()?));
            let (distance, length) = (low | (high & 0xF0) << 4, (high & 0x0F) + 3);
            for _ in 0..length.min(size - output.len()) {
                output.push(output.len().checked_sub(distance).map_or(Some(b' '), |from| output.get(from).copied())?);
            }
        }
    }
    let found = output.iter().fold(0_u32, |sum, byte| sum.wrapping_add(u32::from(*byte)));
    (found == u32::from_le_bytes(*sum)).then_some(output)
}
