//! Where the search starts: the repository's examples, lessons and test cases.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use tickscope::features::projects::examples;
use tickscope::features::sharing::link::SharedState;
use tickscope::scenario::{Engine, Scenario};
use tickscope::source::extension;
use tickscope_base::random::Random;

use crate::bundle;

/// What the seeds have too little of.
const AWKWARD: &str = "é 😀 “ \u{a0} \u{feff} \r\n \\\n \n#define \n#include \n#if \n#ifdef \n#else \n#endif \n#undef ## \
    __EVAL( __EXEC( __LINE__ /* */ // 0x 1e39 1e-45 -1 0.0001 214748.3647 -214748 2147483647L 4294967295 1e308 \
    18446744073709551615 9999999 null \\u0000 \\ud800 ../";

fn listing(folder: &Path) -> Vec<PathBuf> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(folder);
    let paths: BTreeSet<_> = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.into_iter().collect()
}

fn read_all(folder: &Path, prefix: &str, files: &mut BTreeMap<String, String>) {
    for path in listing(folder) {
        let name = format!("{prefix}{}", path.file_name().unwrap().display());
        if path.is_dir() {
            read_all(&path, &format!("{name}/"), files);
        } else {
            files.insert(name, fs::read_to_string(path).unwrap());
        }
    }
}

fn scenarios() -> Vec<Scenario> {
    let mut scenarios: Vec<_> = examples::all().into_iter().map(|example| example.scenario).collect();
    for path in listing(Path::new("tests/cases")).iter().filter(|path| path.is_file()) {
        let file: serde_json::Value = toml::from_str(&fs::read_to_string(path).unwrap()).unwrap();
        for mut case in file["case"].as_array().unwrap().iter().filter_map(|case| case.as_object().cloned()) {
            case.retain(|key, _| !"name log at ends errors warnings notes findings".split(' ').any(|it| it == key));
            case.insert("version".into(), 1.into());
            scenarios.extend(Scenario::from_json(&serde_json::to_string(&case).unwrap()));
        }
    }
    scenarios
}

/// Each file with one of these extensions, followed by the headers that it may include.
pub fn scripts(extensions: &[&str]) -> Vec<Vec<u8>> {
    let mut seeds = Vec::new();
    for Scenario { files, .. } in scenarios() {
        let among = |wanted: &[&str]| -> Vec<_> {
            files.iter().filter(|(path, _)| wanted.contains(&extension(path).as_str())).collect()
        };
        let headers = among(&["hpp", "h", "inc", "zh"]);
        seeds.extend(among(extensions).into_iter().map(|(_, text)| bundle::pack(text, headers.iter().copied())));
    }
    seeds
}

pub fn folders(engine: Engine) -> Vec<Vec<u8>> {
    let scenarios = scenarios().into_iter().filter(|scenario| scenario.engine == engine);
    scenarios.map(|scenario| bundle::pack(&compact(&scenario.settings_json()), &scenario.files)).collect()
}

fn compact(json: &str) -> String {
    json.lines().map(str::trim).collect()
}

/// With the scripts cut short, so that most mutations fall on the format.
fn brief_scenarios() -> impl Iterator<Item = Scenario> {
    scenarios().into_iter().map(|mut scenario| {
        scenario.files.values_mut().for_each(|text| text.truncate(text.floor_char_boundary(12)));
        scenario
    })
}

pub fn scenario_files() -> Vec<Vec<u8>> {
    brief_scenarios().map(|scenario| compact(&scenario.to_json()).into()).collect()
}

pub fn shared_states() -> Vec<Vec<u8>> {
    let stored = listing(Path::new("tests/fixtures/links")).into_iter().map(|path| fs::read(path).unwrap());
    let shared_states = brief_scenarios()
        .step_by(8)
        .map(SharedState::new)
        .chain(examples::all().into_iter().map(|it| SharedState::of_example(&it)));
    shared_states.map(|shared| shared.to_json().into()).chain(stored).collect()
}

pub fn lessons() -> Vec<Vec<u8>> {
    let pack = |folder: &PathBuf| {
        let mut files = BTreeMap::new();
        read_all(folder, "", &mut files);
        bundle::pack(&files.remove("lesson.json").unwrap(), &files)
    };
    listing(Path::new("www/lessons")).iter().filter(|path| path.is_dir()).map(pack).collect()
}

/// For the targets that read their input as choices.
pub fn noise() -> Vec<Vec<u8>> {
    let mut random = Random::new(1, 1);
    (0..200).map(|extra| (0..40 + extra).map(|_| random.below(256) as u8).collect()).collect()
}

/// Every word in the seeds, in libFuzzer's format.
pub fn dictionary(seeds: &[Vec<u8>]) -> String {
    let words = seeds.iter().flat_map(|seed| seed.split(|byte| !byte.is_ascii_alphanumeric() && *byte != b'_'));
    let words: BTreeSet<_> = words.filter(|word| (3..40).contains(&word.len())).collect();
    // libFuzzer picks evenly, so the awkward ones are repeated to be picked as often as the rest.
    let awkward = AWKWARD.split(' ').map(str::as_bytes).cycle().take(words.len().clamp(100, 4000));
    let escape = |word: &[u8]| word.iter().map(|byte| format!("\\x{byte:02x}")).collect::<String>();
    awkward.chain(words).map(|word| format!("\"{}\"\n", escape(word))).collect()
}
