//! Lists the folders under `www/examples` for `src/features/projects/examples.rs`, so that adding one needs no code.

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, error::Error, fs, io};

const EXAMPLES: &str = "www/examples";

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed={EXAMPLES}");
    let mut folders = entries(Path::new(EXAMPLES))?;
    folders.retain(|path| path.is_dir());
    let mut code = String::from("&[");
    for folder in &folders {
        write!(code, "({:?}, &[", slashed(folder.strip_prefix(EXAMPLES)?))?;
        for file in files_under(folder)? {
            let text = format!("include_str!(concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/\", {:?}))", slashed(&file));
            write!(code, "({:?}, {text}),", slashed(file.strip_prefix(folder)?))?;
        }
        code.push_str("]),");
    }
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("examples.rs"), code + "]")?)
}

fn files_under(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for path in entries(folder)? {
        if path.is_dir() { files.extend(files_under(&path)?) } else { files.push(path) }
    }
    Ok(files)
}

/// In order of name, without hidden files.
fn entries(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut paths = fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    paths.retain(|path| path.file_name().is_some_and(|name| !name.to_string_lossy().starts_with('.')));
    paths.sort();
    Ok(paths)
}

fn slashed(path: &Path) -> String {
    path.to_string_lossy().replace('\\', "/")
}
