//! Fills `pkg/`: Rust to wasm, its bindings, wasm-opt for a release, then the TypeScript bundles.

use std::{
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use wasm_bindgen_cli_support::Bindgen;

use crate::{
    node,
    options::Profile,
    shell,
    toolchain::{WASM_TARGET, WasmToolchain, wasm_output},
};

const PACKAGED_WASM: &str = "pkg/tickscope_wasm_bg.wasm";

/// These passes of wasm-opt make the file shorter, but the copies of a generic function less alike, so it gzips worse.
const SKIPPED_PASSES: [&str; 8] = [
    "coalesce-locals",
    "code-folding",
    "inlining-optimizing",
    "local-cse",
    "memory-packing",
    "merge-locals",
    "merge-similar-functions",
    "ssa-nomerge",
];

pub fn build(profile: Profile) -> Result<()> {
    node::install_packages()?;
    let compiled = compile(profile)?;
    package(&compiled, profile)?;

    shell::announce("Bundling the TypeScript");
    shell::run(node::script("xtask/js/bundle.ts").args((profile == Profile::Dev).then_some("--dev")))?;
    shell::run(node::tool("typescript/bin/tsc").args(["--project", "xtask/tsconfig.package.json"]))
}

fn compile(profile: Profile) -> Result<PathBuf> {
    let toolchain = WasmToolchain::obtain()?;
    let name = match profile {
        Profile::Dev => "wasm-dev",
        Profile::Release => "wasm-release",
    };
    shell::announce("Compiling to wasm");
    // Listing `cdylib` in Cargo.toml instead would turn off LTO.
    let mut cargo = toolchain.cargo("rustc")?;
    cargo.args(["--crate-type", "cdylib", "--profile", name]);
    if profile == Profile::Release {
        // `standalone` lets `src/web/allocator.rs` choose the allocator. SIMD, which every supported browser and
        // Node have, copies a value in half the instructions.
        cargo.args(["--", "--cfg=standalone", "-Ctarget-feature=+simd128"]);
    }
    shell::run(&mut cargo)?;
    Ok(wasm_output().join(WASM_TARGET).join(name).join("tickscope.wasm"))
}

/// Generates the bindings and the final wasm, unless `pkg/` already holds the result for this very file.
fn package(compiled: &Path, profile: Profile) -> Result<()> {
    let stamp_path = wasm_output().join("packaged");
    let stamp = || {
        let modified = |path: &Path| fs::metadata(path).and_then(|file| file.modified()).ok();
        let recipe = &std::env::current_exe().unwrap_or_default();
        let files = [compiled, recipe, Path::new(PACKAGED_WASM), Path::new("pkg/tickscope_wasm.js")];
        format!("{profile:?} {:?}", files.map(modified))
    };
    if fs::read_to_string(&stamp_path).is_ok_and(|last| last == stamp()) {
        return Ok(());
    }

    shell::announce("Generating the bindings");
    let release = profile == Profile::Release;
    Bindgen::new()
        .input_path(compiled)
        .out_name("tickscope_wasm")
        .web(true)?
        .typescript(true)
        .omit_default_module_path(false)
        .remove_producers_section(release)
        .generate("pkg")
        .context("wasm-bindgen failed")?;
    if release {
        optimise()?;
    }
    Ok(fs::write(&stamp_path, stamp())?)
}

/// Aims at the size after gzip, which finds a repeat only within 32 KB. In order of name, the copies of a generic function
/// lie side by side. The names themselves are left out of the result.
fn optimise() -> Result<()> {
    shell::announce("Optimising the wasm");
    let mut wasm_opt = node::tool("binaryen/bin/wasm-opt");
    wasm_opt.args([PACKAGED_WASM, "--output", PACKAGED_WASM, "-Oz", "--reorder-functions-by-name"]);
    shell::run(wasm_opt.args(SKIPPED_PASSES.map(|pass| format!("--skip-pass={pass}"))))
}
