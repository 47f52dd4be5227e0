//! Writes the core and the parts as wasm modules.

use std::collections::{BTreeMap, BTreeSet};

use std::ops::Range;

use anyhow::{Context, Result};
use wasm_encoder::reencode::{Reencode, RoundtripReencoder};
use wasm_encoder::{
    CodeSection, ConstExpr, DataSection, ElementSection, Elements, ExportKind, ExportSection, Function,
    FunctionSection, GlobalSection, ImportSection, MemorySection, TableSection, TypeSection,
};
use wasmparser::{ExternalKind, Operator};

use super::module::{FUNCTION_TABLE, Module};
use super::plan::Plan;

/// The export that a stub calls, with its part's number and its own slot. It is in `src/web/parts.rs`.
const LOADER: &str = "load_part";
/// The module name under which a part imports the core's exports.
const CORE: &str = "core";
/// A segment's header costs about this much, so a shorter gap between two constants is bridged.
const SHORTEST_GAP: usize = 12;

pub fn core(module: &Module, plan: &Plan) -> Result<Vec<u8>> {
    let own = numbered(module, &plan.core.functions);
    let mut with_stubs = own.clone();
    with_stubs.extend(plan.gates.keys().copied().zip(own.len() as u32..));
    let (mut functions, mut code) = bodies(module, plan, &own)?;
    let loader = *own.get(&module.exported(LOADER)?).context("the loader itself must be in the core")?;
    for (gate, part) in &plan.gates {
        let ty = module.functions[*gate as usize].ty;
        let (mut stub, slot) = (Function::new([]), plan.slot_of[gate] as i32);
        stub.instructions().i32_const(*part as i32).i32_const(slot).call(loader);
        for parameter in 0..module.types[ty as usize].params().len() {
            stub.instructions().local_get(parameter as u32);
        }
        stub.instructions().i32_const(slot).call_indirect(FUNCTION_TABLE, ty).end();
        functions.function(ty);
        code.function(&stub);
    }

    let (mut imports, mut tables, mut memories) = (ImportSection::new(), TableSection::new(), MemorySection::new());
    let (mut globals, mut exports) = (GlobalSection::new(), ExportSection::new());
    for import in &module.imports {
        imports.import(import.module, import.name, RoundtripReencoder.entity_type(import.ty)?);
    }
    for (index, table) in (0..).zip(table_types(module, plan)?) {
        tables.table(table);
        exports.export(&format!("table{index}"), ExportKind::Table, index);
    }
    for (index, memory) in (0..).zip(&module.memories) {
        memories.memory((*memory).into());
        exports.export(&format!("memory{index}"), ExportKind::Memory, index);
    }
    for (index, global) in (0..).zip(&module.globals) {
        RoundtripReencoder.parse_global(&mut globals, global.clone())?;
        exports.export(&format!("global{index}"), ExportKind::Global, index);
    }
    for export in &module.exports {
        let index = if export.kind == ExternalKind::Func { with_stubs[&export.index] } else { export.index };
        exports.export(export.name, export.kind.into(), index);
    }

    let mut data = DataSection::new();
    let is_away = constants_of(module, plan, plan.parts.iter().flat_map(|part| &part.data));
    for (index, segment) in module.segments.iter().enumerate() {
        let bytes =
            segment.bytes.iter().enumerate().map(|(at, byte)| if index == 0 && is_away[at] { 0 } else { *byte });
        data.active(0, &ConstExpr::i32_const(segment.address as i32), bytes);
    }

    let mut out = wasm_encoder::Module::new();
    out.section(&types(module)?).section(&imports).section(&functions).section(&tables).section(&memories);
    out.section(&globals).section(&exports).section(&elements(plan, &with_stubs)).section(&code).section(&data);
    Ok(out.finish())
}

pub fn part(module: &Module, plan: &Plan, part: usize) -> Result<Vec<u8>> {
    let own = numbered(module, &plan.parts[part].functions);
    let (functions, code) = bodies(module, plan, &own)?;

    let mut imports = ImportSection::new();
    for (index, table) in table_types(module, plan)?.into_iter().enumerate() {
        imports.import(CORE, &format!("table{index}"), table);
    }
    for (index, memory) in module.memories.iter().enumerate() {
        imports.import(CORE, &format!("memory{index}"), wasm_encoder::MemoryType::from(*memory));
    }
    for (index, global) in module.globals.iter().enumerate() {
        imports.import(CORE, &format!("global{index}"), RoundtripReencoder.global_type(global.ty)?);
    }

    let (mut data, constants) = (DataSection::new(), &module.segments[0]);
    let is_own = constants_of(module, plan, plan.parts[part].data.iter());
    let addresses: Vec<usize> = (0..is_own.len()).filter(|at| is_own[*at]).collect();
    for run in addresses.chunk_by(|before, after| after - before <= SHORTEST_GAP) {
        let bytes = &constants.bytes[run[0]..=run[run.len() - 1]];
        data.active(0, &ConstExpr::i32_const((constants.address + run[0]) as i32), bytes.iter().copied());
    }

    let mut out = wasm_encoder::Module::new();
    out.section(&types(module)?).section(&imports).section(&functions);
    out.section(&elements(plan, &own)).section(&code).section(&data);
    Ok(out.finish())
}

/// Each function's index in its piece, by its index in the whole.
/// Imports stay first. Instances of one generic function are put side by side, where gzip can see how alike they are.
fn numbered(module: &Module, functions: &BTreeSet<u32>) -> BTreeMap<u32, u32> {
    let mut order: Vec<u32> = functions.iter().copied().collect();
    order.sort_by_cached_key(|index| {
        let function = &module.functions[*index as usize];
        function.body.as_ref().map(|_| kind_of(&function.name()))
    });
    order.into_iter().zip(0..).collect()
}

/// A function's name without its type arguments, and for a trait's method, without the type.
fn kind_of(name: &str) -> String {
    // For each open bracket, whether it holds arguments. The others hold a type, as in `<T as Clone>::clone`.
    let (mut open, mut last, mut plain) = (Vec::new(), ' ', String::new());
    for character in name.chars() {
        match character {
            '<' => open.push(last.is_alphanumeric() || last == ':'),
            '>' if last != '-' => _ = open.pop(),
            _ if !open.contains(&true) => plain.push(character),
            _ => {}
        }
        last = character;
    }
    plain.split_once(" as ").map_or(plain.as_str(), |(_, method)| method).into()
}

fn bodies(module: &Module, plan: &Plan, own: &BTreeMap<u32, u32>) -> Result<(FunctionSection, CodeSection)> {
    let (mut functions, mut code) = (FunctionSection::new(), CodeSection::new());
    let mut reencoder = RoundtripReencoder;
    let in_order: BTreeMap<u32, u32> = own.iter().map(|(whole, own)| (*own, *whole)).collect();
    for function in in_order.values().map(|index| &module.functions[*index as usize]) {
        let Some(body) = &function.body else { continue };
        let mut copy = reencoder.new_function_with_parsed_locals(body)?;
        for operator in body.get_operators_reader()? {
            match operator? {
                Operator::Call { function_index: callee } => match own.get(&callee) {
                    Some(index) => _ = copy.instructions().call(*index),
                    None => {
                        let (slot, ty) = (plan.slot_of[&callee] as i32, module.functions[callee as usize].ty);
                        copy.instructions().i32_const(slot).call_indirect(FUNCTION_TABLE, ty);
                    }
                },
                other => _ = copy.instruction(&reencoder.instruction(other)?),
            }
        }
        functions.function(function.ty);
        code.function(&copy);
    }
    Ok((functions, code))
}

/// Fills the slots of the functions that a piece has.
fn elements(plan: &Plan, own: &BTreeMap<u32, u32>) -> ElementSection {
    let filled: Vec<_> = plan.slots.iter().filter_map(|(slot, function)| Some((*slot, *own.get(function)?))).collect();
    let mut elements = ElementSection::new();
    for run in filled.chunk_by(|before, after| before.0 + 1 == after.0) {
        let functions = Elements::Functions(run.iter().map(|(_, function)| *function).collect());
        elements.active(None, &ConstExpr::i32_const(run[0].0 as i32), functions);
    }
    elements
}

/// Which bytes of the constants lie in `ranges` and are not the core's.
fn constants_of<'a>(module: &Module, plan: &'a Plan, ranges: impl Iterator<Item = &'a Range<usize>>) -> Vec<bool> {
    let segment = &module.segments[0];
    let mut marks = vec![false; segment.bytes.len()];
    for (range, mark) in ranges.map(|range| (range, true)).chain(plan.core.data.iter().map(|range| (range, false))) {
        if let Some(bytes) = marks.get_mut(range.start - segment.address..range.end - segment.address) {
            bytes.fill(mark);
        }
    }
    marks
}

fn types(module: &Module) -> Result<TypeSection> {
    let mut types = TypeSection::new();
    for ty in &module.types {
        types.ty().func_type(&RoundtripReencoder.func_type(ty.clone())?);
    }
    Ok(types)
}

fn table_types(module: &Module, plan: &Plan) -> Result<Vec<wasm_encoder::TableType>> {
    let mut tables =
        module.tables.iter().map(|ty| RoundtripReencoder.table_type(*ty)).collect::<Result<Vec<_>, _>>()?;
    let functions = &mut tables[FUNCTION_TABLE as usize];
    functions.minimum = functions.minimum.max(plan.slots.last_key_value().map_or(0, |(slot, _)| u64::from(*slot) + 1));
    functions.maximum = Some(functions.minimum);
    Ok(tables)
}
