//! A temporary folder in which to run the binary.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

pub struct Workspace(TempDir);

pub struct Outcome {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl Workspace {
    pub fn with(files: &[(&str, &str)]) -> Self {
        let workspace = Self(TempDir::new().unwrap());
        files.iter().for_each(|(name, text)| workspace.write(name, text));
        workspace
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }

    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_tickscope"));
        command.args(arguments.split_whitespace()).current_dir(&self.0).env_remove("CLICOLOR_FORCE");
        command
    }

    pub fn tickscope(&self, arguments: &str) -> Outcome {
        let output = self.command(arguments).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Outcome { status: output.status.code().unwrap(), out: text(output.stdout), err: text(output.stderr) }
    }
}

impl Outcome {
    #[track_caller]
    pub fn report(&self, status: i32) -> Value {
        assert_eq!(self.status, status, "{}{}", self.out, self.err);
        serde_json::from_str(&self.out).unwrap()
    }

    /// The log's texts, from a run with no errors.
    #[track_caller]
    pub fn log(&self) -> Vec<String> {
        self.report(0)["log"].as_array().unwrap().iter().map(|entry| entry["text"].as_str().unwrap().into()).collect()
    }

    #[track_caller]
    pub fn assert_prints(&self, status: i32, parts: &[&str]) {
        assert_eq!(self.status, status, "{}{}", self.out, self.err);
        parts.iter().for_each(|part| assert!(self.out.contains(part), "no {part:?} in:\n{}", self.out));
    }

    #[track_caller]
    pub fn assert_refused(&self, part: &str) {
        assert_eq!((self.status, self.out.as_str()), (2, ""), "{}", self.err);
        assert!(self.err.contains(part), "no {part:?} in:\n{}", self.err);
    }
}
