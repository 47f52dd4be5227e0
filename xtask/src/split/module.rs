//! What the splitter needs to know of a wasm module.

use std::collections::BTreeMap;

use anyhow::{Context, Result, bail};
use wasmparser::{
    ConstExpr, CustomSectionReader, DataKind, ElementItems, ElementKind, Export, FuncType, FunctionBody, Global,
    Import, KnownCustom, MemoryType, Name, Operator, Parser, Payload, TableType, TypeRef,
};

/// Rust's own table. wasm-bindgen's, for JavaScript values, comes after it.
pub const FUNCTION_TABLE: u32 = 0;

#[derive(Default)]
pub struct Module<'a> {
    pub types: Vec<FuncType>,
    pub imports: Vec<Import<'a>>,
    /// Imported ones first.
    pub functions: Vec<Function<'a>>,
    pub tables: Vec<TableType>,
    pub memories: Vec<MemoryType>,
    pub globals: Vec<Global<'a>>,
    pub exports: Vec<Export<'a>>,
    /// The function in each slot of the table.
    pub slots: BTreeMap<u32, u32>,
    /// The first holds the constants.
    pub segments: Vec<Segment<'a>>,
    pub custom: Vec<CustomSectionReader<'a>>,
    /// Where the contents of these sections begin in the file. Relocations count from there.
    pub code_start: usize,
    pub data_start: usize,
}

pub struct Function<'a> {
    pub symbol: &'a str,
    pub ty: u32,
    pub body: Option<FunctionBody<'a>>,
}

pub struct Segment<'a> {
    pub address: usize,
    pub bytes: &'a [u8],
    pub file_offset: usize,
}

impl<'a> Module<'a> {
    pub fn read(bytes: &'a [u8]) -> Result<Self> {
        let mut module = Self::default();
        let mut bodies = 0;
        for payload in Parser::new(0).parse_all(bytes) {
            match payload? {
                Payload::TypeSection(types) => {
                    module.types = types.into_iter_err_on_gc_types().collect::<Result<_, _>>()?;
                }
                Payload::ImportSection(imports) => {
                    for import in imports.into_imports() {
                        let import = import?;
                        let TypeRef::Func(ty) = import.ty else { bail!("only functions may be imported") };
                        module.functions.push(Function { symbol: "", ty, body: None });
                        module.imports.push(import);
                    }
                }
                Payload::FunctionSection(types) => {
                    for ty in types {
                        module.functions.push(Function { symbol: "", ty: ty?, body: None });
                    }
                }
                Payload::TableSection(tables) => {
                    module.tables = tables.into_iter().map(|table| Ok(table?.ty)).collect::<Result<_>>()?;
                }
                Payload::MemorySection(memories) => module.memories = memories.into_iter().collect::<Result<_, _>>()?,
                Payload::GlobalSection(globals) => module.globals = globals.into_iter().collect::<Result<_, _>>()?,
                Payload::ExportSection(exports) => module.exports = exports.into_iter().collect::<Result<_, _>>()?,
                Payload::ElementSection(elements) => {
                    for element in elements {
                        let element = element?;
                        let (ElementKind::Active { offset_expr, .. }, ElementItems::Functions(functions)) =
                            (element.kind, element.items)
                        else {
                            bail!("a table segment is of a kind that cannot be split")
                        };
                        for (slot, function) in (constant(&offset_expr)?..).zip(functions) {
                            module.slots.insert(slot, function?);
                        }
                    }
                }
                Payload::CodeSectionStart { range, .. } => module.code_start = range.start,
                Payload::CodeSectionEntry(body) => {
                    module.functions[module.imports.len() + bodies].body = Some(body);
                    bodies += 1;
                }
                Payload::DataSection(segments) => {
                    module.data_start = segments.range().start;
                    for segment in segments {
                        let segment = segment?;
                        let DataKind::Active { offset_expr, .. } = segment.kind else { bail!("passive data") };
                        let (address, bytes) = (constant(&offset_expr)? as usize, segment.data);
                        module.segments.push(Segment { address, bytes, file_offset: segment.range.end - bytes.len() });
                    }
                }
                Payload::CustomSection(section) => module.read_custom(section)?,
                Payload::StartSection { .. } => bail!("a module with a start function cannot be split"),
                _ => {}
            }
        }
        Ok(module)
    }

    /// The functions that `function` calls by name.
    pub fn callees(&self, function: u32) -> Result<Vec<u32>> {
        let mut callees = Vec::new();
        let Some(body) = &self.functions[function as usize].body else { return Ok(callees) };
        for operator in body.get_operators_reader()? {
            match operator? {
                Operator::Call { function_index } => callees.push(function_index),
                Operator::RefFunc { .. } | Operator::ReturnCall { .. } => bail!("an instruction cannot be split"),
                _ => {}
            }
        }
        Ok(callees)
    }

    pub fn exported(&self, name: &str) -> Result<u32> {
        Ok(self.exports.iter().find(|export| export.name == name).with_context(|| format!("no export {name}"))?.index)
    }

    fn read_custom(&mut self, section: CustomSectionReader<'a>) -> Result<()> {
        if let KnownCustom::Name(names) = section.as_known() {
            for group in names {
                let Name::Function(names) = group? else { continue };
                for naming in names {
                    let naming = naming?;
                    self.functions[naming.index as usize].symbol = naming.name;
                }
            }
        }
        self.custom.push(section);
        Ok(())
    }
}

impl Function<'_> {
    /// As Rust source would spell it.
    pub fn name(&self) -> String {
        format!("{:#}", rustc_demangle::demangle(self.symbol))
    }
}

fn constant(expression: &ConstExpr) -> Result<u32> {
    match expression.get_operators_reader().read()? {
        Operator::I32Const { value } => Ok(value as u32),
        _ => bail!("an offset is not a constant"),
    }
}
