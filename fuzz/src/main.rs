//! libFuzzer with every target in it, so that it is built once. `TICKSCOPE_FUZZ` names the one to run.
//!
//! It works in the current folder: it adds the seeds to `corpus/` and writes `dictionary`. A panic does not end the
//! search. The shortest input for each place that panics is kept in `findings/`, beside its message and its text.

#![no_main]

use std::sync::{LazyLock, Mutex};
use std::{env, fs, io, panic, process};

use libfuzzer_sys::{Corpus, fuzz_target};
use tickscope_fuzz::{TARGETS, Target, dictionary};

static TARGET: LazyLock<&Target> = LazyLock::new(|| {
    let name = env::var("TICKSCOPE_FUZZ").unwrap_or_default();
    TARGETS.iter().find(|target| target.name == name).unwrap_or_else(|| {
        TARGETS.iter().for_each(|target| println!("{}", target.name));
        process::exit(if name.is_empty() { 0 } else { 2 })
    })
});

/// The latest panic's place, as a file name, and its message.
static PANIC: Mutex<(String, String)> = Mutex::new((String::new(), String::new()));

fuzz_target!(init: prepare().expect("the current folder can be written"), |bytes: &[u8]| -> Corpus {
    if panic::catch_unwind(|| (TARGET.run)(bytes)).is_ok() {
        return Corpus::Keep;
    }
    keep_finding(bytes).expect("the current folder can be written");
    Corpus::Reject
});

fn prepare() -> io::Result<()> {
    let seeds = (TARGET.seeds)();
    fs::create_dir_all("findings")?;
    fs::create_dir_all("corpus")?;
    for (number, seed) in seeds.iter().enumerate() {
        fs::write(format!("corpus/seed-{number}"), seed)?;
    }
    fs::write("dictionary", dictionary(&seeds))?;
    panic::set_hook(Box::new(|panic| {
        let place = panic.location().map(|place| format!("{}-{}", place.file(), place.line())).unwrap_or_default();
        *PANIC.lock().unwrap() = (place.replace(|c: char| !c.is_alphanumeric(), "-"), panic.to_string());
    }));
    Ok(())
}

fn keep_finding(bytes: &[u8]) -> io::Result<()> {
    let (place, message) = PANIC.lock().unwrap().clone();
    let path = format!("findings/panic-{place}");
    if fs::metadata(&path).is_ok_and(|kept| kept.len() <= bytes.len() as u64) {
        return Ok(());
    }
    eprintln!("{message}");
    fs::write(format!("{path}.txt"), format!("{message}\n\n{}\n", (TARGET.show)(bytes)))?;
    fs::write(path, bytes)
}
