//! The fuzz targets. Each takes any bytes, and panics if Tickscope does or breaks a promise.
//! See `docs/contributing/testing.md`.

mod bundle;
mod choices;
mod formats;
mod languages;
mod play;
mod seeds;
mod sqf_calls;
mod zscript_calls;

use tickscope::scenario::Engine;

pub use seeds::dictionary;

pub struct Target {
    pub name: &'static str,
    pub run: fn(&[u8]),
    /// Inputs to start from, made from the examples, lessons and test cases.
    pub seeds: fn() -> Vec<Vec<u8>>,
    /// The text that a generated input stands for.
    pub show: fn(&[u8]) -> String,
}

const fn text(name: &'static str, run: fn(&[u8]), seeds: fn() -> Vec<Vec<u8>>) -> Target {
    Target { name, run, seeds, show: tickscope::scenario::decode }
}

pub const TARGETS: &[Target] = &[
    text("sqf", |bytes| languages::check("init.sqf", bytes), || seeds::scripts(&["sqf"])),
    text("sqs", |bytes| languages::check("init.sqs", bytes), || seeds::scripts(&["sqs"])),
    text("config", languages::check_config, || seeds::scripts(&["fsm", "ext"])),
    text("zscript", |bytes| languages::check("main.zs", bytes), || seeds::scripts(&["zs", "zh"])),
    text("scenario", formats::scenario, seeds::scenario_files),
    text("binarized", formats::binarized, formats::binarized_seeds),
    text("pbo", formats::pbo, formats::pbo_seeds),
    text("string-table", |bytes| languages::start("stringtable.xml", bytes), || seeds::scripts(&["xml"])),
    text("addon", |bytes| languages::start("config.cpp", bytes), || seeds::scripts(&["cpp"])),
    text("lesson", formats::lesson, seeds::lessons),
    text("shared-state", formats::shared_state, seeds::shared_states),
    text("arma-run", play::folder, || seeds::folders(Engine::Arma)),
    text("zquest-run", play::folder, || seeds::folders(Engine::Zquest)),
    Target {
        name: "sqf-calls",
        run: |bytes| play::script("init.sqf", &sqf_calls::program(bytes)),
        seeds: seeds::noise,
        show: sqf_calls::program,
    },
    Target {
        name: "zscript-calls",
        run: |bytes| play::script("main.zs", &zscript_calls::program(bytes)),
        seeds: seeds::noise,
        show: zscript_calls::program,
    },
];

#[cfg(test)]
mod tests {
    use tickscope::scenario::Scenario;
    use tickscope::simulation::check_for_run;

    use super::*;

    #[test]
    fn every_target_has_seeds_and_takes_one() {
        for target in TARGETS {
            (target.run)((target.seeds)().first().unwrap_or_else(|| panic!("{} has no seeds", target.name)));
        }
    }

    /// A program that did not compile would never reach a machine.
    #[test]
    fn generated_programs_compile() {
        for bytes in seeds::noise().iter().take(40) {
            for (path, text) in [("init.sqf", sqf_calls::program(bytes)), ("main.zs", zscript_calls::program(bytes))] {
                let checked = check_for_run(&Scenario::from_files([(path, &text)]));
                assert_eq!(checked.failed, 0, "{text}\n{:?}", checked.diagnostics);
            }
        }
    }
}
