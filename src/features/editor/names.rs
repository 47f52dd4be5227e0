//! Which names a file may have.

use indexmap::IndexMap;

use crate::features::editor::file_tree::is_within;
use tickscope_base::paths::path_key;
use tickscope_base::source::extension;
use tickscope_model::scenario::{Engine, FileRole};

const LONGEST: usize = 200;

/// The path that `typed` stands for, or why it cannot be used. `own` is the file or folder being renamed.
pub fn validate(typed: &str, own: Option<&str>, files: &IndexMap<String, String>) -> Result<String, String> {
    let path = typed.trim().replace('\\', "/");
    let (engine, ending) = (Engine::of_files(files.keys()), script_ending(files));
    if path.is_empty() {
        return Err(format!("Type a name, such as patrol{ending}."));
    }
    if path.chars().count() > LONGEST {
        return Err(format!("A name can have at most {LONGEST} characters."));
    }
    if let Some(bad) = path.chars().find(|&c| c.is_control() || "<>:\"|?*".contains(c)) {
        return Err(format!("A file name cannot contain {bad:?}."));
    }
    if path.split('/').any(|part| part.trim().is_empty() || part.ends_with('.')) {
        return Err(format!("Use a path inside the project, such as scripts/patrol{ending}."));
    }
    if path.split('/').any(|part| part.starts_with('.')) {
        return Err("A name cannot start with a dot.".into());
    }
    let is_folder = own.is_some_and(|own| !files.contains_key(own));
    let is_known = |path: &str| matches!(FileRole::of(path), FileRole::Script | FileRole::Support);
    let path = if is_folder || is_known(&path) || !extension(&path).is_empty() { path } else { path + ending };
    // Any other file would be passed over when the download is opened again.
    if !is_folder && !is_known(&path) {
        let endings = if engine == Engine::Zquest { ".zs, .z or .zh" } else { ".sqf, .sqs, .fsm, .hpp or .ext" };
        return Err(format!("End the name as a script’s or a header’s: {endings}."));
    }
    if !is_folder && own.is_some() && Engine::of_file(&path).is_some_and(|other| other != engine) {
        return Err("That ending is another game’s. Add a new file with it to start a project for that game.".into());
    }
    let key = path_key(&path);
    let mut others = files.keys().filter(|other| own.is_none_or(|own| !is_within(other, own)));
    match others.find(|other| is_within(&path_key(other), &key) || is_within(&key, &path_key(other))) {
        Some(other) if is_within(&key, &path_key(other)) => Err(format!("There is already a file named {other}.")),
        Some(_) => Err(format!("There is already a folder named {path}.")),
        None => Ok(path),
    }
}

/// What a new script's name ends in, among these files.
pub fn script_ending(files: &IndexMap<String, String>) -> &'static str {
    match Engine::of_files(files.keys()) {
        Engine::Arma => ".sqf",
        Engine::Zquest => ".zs",
    }
}

/// `wanted`, with a number added if it is taken.
pub fn unused(wanted: &str, files: &IndexMap<String, String>) -> String {
    let (stem, ending) = wanted.split_at(wanted.rfind('.').unwrap_or(wanted.len()));
    let (mut path, mut number) = (wanted.to_owned(), 1);
    while holder(&path, files).is_some() {
        number += 1;
        path = format!("{stem}{number}{ending}");
    }
    path
}

fn holder<'a>(path: &str, files: &'a IndexMap<String, String>) -> Option<&'a str> {
    let key = path_key(path);
    files.keys().map(String::as_str).find(|other| path_key(other) == key)
}
