//! Fills `pkg/`: Rust to wasm, its bindings, then the TypeScript bundles.

use std::{
    fs,
    hash::{DefaultHasher, Hash, Hasher},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use wasm_bindgen_cli_support::Bindgen;
use wasm_encoder::{CustomSection, Section};

use crate::{
    node,
    options::Profile,
    shell, split,
    toolchain::{WASM_TARGET, WasmToolchain, wasm_output},
};

const PACKAGED_WASM: &str = "pkg/tickscope_wasm_bg.wasm";

const CORE: &str = "pkg/page.wasm";
const RULES: &str = "xtask/parts.txt";
/// What the splitter needs of the compiler.
const SPLITTABLE: [&str; 4] = [
    "-Clink-arg=--emit-relocs",
    // Names then hold a generic function's type arguments, which tell whose code it is.
    "-Csymbol-mangling-version=v0",
    // LLVM merges a function into its only caller at almost any size. Scaling these two costs limits that to small ones.
    "-Cllvm-args=-inline-instr-cost=200",
    "-Cllvm-args=-inline-call-penalty=1000",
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
        // `standalone` lets `src/web/allocator.rs` choose the allocator.
        cargo.args(["--", "--cfg=standalone"]).args(SPLITTABLE);
    }
    shell::run(&mut cargo)?;
    Ok(wasm_output().join(WASM_TARGET).join(name).join("tickscope.wasm"))
}

/// Generates the bindings and splits the module, unless `pkg/` already holds the result for this very file.
fn package(compiled: &Path, profile: Profile) -> Result<()> {
    let stamp_path = wasm_output().join("packaged");
    let stamp = || {
        let modified = |path: &Path| fs::metadata(path).and_then(|file| file.modified()).ok();
        let recipe = &std::env::current_exe().unwrap_or_default();
        let files = [
            compiled,
            recipe,
            Path::new(RULES),
            Path::new(CORE),
            Path::new(PACKAGED_WASM),
            Path::new("pkg/tickscope_wasm.js"),
        ];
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
        .demangle(!release)
        .remove_producers_section(release)
        .generate("pkg")
        .context("wasm-bindgen failed")?;
    let rules = fs::read_to_string(RULES)?;
    if release {
        write_parts(compiled, &rules)?;
    } else {
        // The page then takes the whole module for its core, and asks for no part.
        fs::copy(PACKAGED_WASM, CORE)?;
        for name in split::part_names(&rules)? {
            fs::write(part_path(&name), wasm_encoder::Module::new().finish())?;
        }
    }
    Ok(fs::write(&stamp_path, stamp())?)
}

/// The page gets a core and its parts. The npm package and the single file keep the whole module.
fn write_parts(compiled: &Path, rules: &str) -> Result<()> {
    shell::announce("Splitting the wasm");
    let (linked, bound) = (fs::read(compiled)?, fs::read(PACKAGED_WASM)?);
    let pieces = split::split(&linked, &bound, rules)?;
    fs::write(wasm_output().join("parts.tsv"), pieces.map)?;

    let mut hasher = DefaultHasher::new();
    (&pieces.core, &pieces.parts).hash(&mut hasher);
    let build = format!("{:x}", hasher.finish());
    let names = split::part_names(rules)?.join(" ");
    fs::write(CORE, labelled(labelled(pieces.core, "parts", &names), "build", &build))?;
    for (name, part) in pieces.parts {
        fs::write(part_path(&name), labelled(part, "build", &build))?;
    }
    // Without rules, this only drops the names and relocations, and orders the functions for gzip.
    Ok(fs::write(PACKAGED_WASM, split::split(&linked, &bound, "")?.core)?)
}

/// Adds a custom section, which `www/parts.ts` reads.
fn labelled(mut module: Vec<u8>, name: &str, text: &str) -> Vec<u8> {
    CustomSection { name: name.into(), data: text.as_bytes().into() }.append_to(&mut module);
    module
}

fn part_path(name: &str) -> String {
    format!("pkg/page-{name}.wasm")
}
