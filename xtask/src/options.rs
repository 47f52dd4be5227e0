//! What the command line asks for.

use anyhow::{Context, Result, bail};

pub const USAGE: &str = "\
Usage: cargo xtask TASK

  build [--dev]                     Build the playground and the npm package into pkg/
  serve [--dev] [--port N]          Build, then serve the playground on this machine
  dist [--dev]                      Build, then write the site to dist/ and as one file to target/tickscope.html
  test [--dev]                      Run every check and test
  test lint|rust|install [--dev]    Run one stage
  test browser [--dev] [NAME...]    Run the browser tests, or only tests/browser/NAME.test.ts
  bench [--dev] [NAME|FOLDER...]    Run the benchmarks in Chromium and natively, or time the .sqf files of a folder
  fuzz [--seconds N] [TARGET...]    Fuzz the parsers, the machines and links, each for a minute by default

--dev builds quickly, and gives a larger and slower page.

Environment:
  SQFVM                             The command line of SQF-VM, for the benchmarks to run beside ours
  TICKSCOPE_WASM_TOOLCHAIN          The bin folder of a Rust toolchain that has the wasm32 target
  TICKSCOPE_CHROMIUM                The Chromium or Chrome program for the browser tests";

#[derive(Debug, PartialEq)]
pub enum Task {
    Help,
    Build(Profile),
    Dist(Profile),
    Serve { profile: Profile, port: Option<u16> },
    Test { profile: Profile, stage: Option<Stage>, files: Vec<String> },
    Bench { profile: Profile, workloads: Vec<String> },
    Fuzz { seconds: u32, targets: Vec<String> },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Profile {
    Dev,
    Release,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stage {
    Lint,
    Rust,
    Browser,
    Install,
}

impl Task {
    pub fn parse(mut arguments: impl Iterator<Item = String>) -> Result<Self> {
        let (mut profile, mut port, mut words) = (Profile::Release, None, Vec::new());
        let mut seconds = None;
        while let Some(argument) = arguments.next() {
            match argument.as_str() {
                "-h" | "--help" | "help" => return Ok(Self::Help),
                "--dev" => profile = Profile::Dev,
                "--port" => {
                    let number = arguments.next().and_then(|text| text.parse().ok());
                    port = Some(number.context("--port takes a number from 0 to 65535")?);
                }
                "--seconds" => {
                    let number = arguments.next().and_then(|text| text.parse().ok()).filter(|number| *number > 0);
                    seconds = Some(number.context("--seconds takes a whole number from 1")?);
                }
                option if option.starts_with('-') => bail!("there is no option {option}"),
                _ => words.push(argument),
            }
        }

        let test =
            |stage, files: &[&str]| Self::Test { profile, stage, files: files.iter().map(|&f| f.into()).collect() };
        Ok(match words.iter().map(String::as_str).collect::<Vec<_>>().as_slice() {
            ["fuzz", ..] if port.is_none() => {
                Self::Fuzz { seconds: seconds.unwrap_or(60), targets: words[1..].to_vec() }
            }
            _ if seconds.is_some() => bail!("--seconds goes with `fuzz`"),
            ["serve"] => Self::Serve { profile, port },
            _ if port.is_some() => bail!("--port goes with `serve`"),
            [] => Self::Help,
            ["build"] => Self::Build(profile),
            ["dist"] => Self::Dist(profile),
            ["test"] => test(None, &[]),
            ["test", "lint"] => test(Some(Stage::Lint), &[]),
            ["test", "rust"] => test(Some(Stage::Rust), &[]),
            ["test", "install"] => test(Some(Stage::Install), &[]),
            ["test", "browser", files @ ..] => test(Some(Stage::Browser), files),
            ["bench", ..] => Self::Bench { profile, workloads: words[1..].to_vec() },
            _ => bail!("there is no task `{}`", words.join(" ")),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(line: &str) -> Result<Task> {
        Task::parse(line.split_whitespace().map(String::from))
    }

    #[test]
    fn options_go_anywhere() {
        assert_eq!(parse("--dev serve --port 90").unwrap(), Task::Serve { profile: Profile::Dev, port: Some(90) });
        assert_eq!(
            parse("test browser --dev editor").unwrap(),
            Task::Test { profile: Profile::Dev, stage: Some(Stage::Browser), files: vec!["editor".into()] }
        );
    }

    #[test]
    fn slips_are_refused() {
        for line in ["test lnit", "serve --port", "serve --port 70000", "build --port 1", "build --fast", "biuld"] {
            assert!(parse(line).is_err(), "{line}");
        }
        assert!(parse("fuzz --seconds 0").is_err() && parse("build --seconds 5").is_err());
    }
}
