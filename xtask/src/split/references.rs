//! What each function and each constant refers to. Calls are plain in the code, but addresses are mere numbers there,
//! and only the linker's relocations tell them apart.

use std::collections::BTreeMap;
use std::ops::Range;

use anyhow::{Context, Result};
use wasmparser::{KnownCustom, Linking, RelocationType, SymbolInfo};

use super::module::Module;

/// A function of the bound module by its index, or past those, a data symbol.
pub type Node = usize;

pub struct References {
    pub from: Vec<Vec<Node>>,
    /// The addresses of each node, which are none for a function.
    pub addresses: Vec<Range<usize>>,
    /// What functions that wasm-bindgen removed or renamed refer to. It has to stay in the core.
    pub strays: Vec<Node>,
}

impl References {
    pub fn read(linked: &[u8], bound: &Module) -> Result<Self> {
        let linked = Module::read(linked)?;
        let mut namesakes: BTreeMap<&str, Vec<Node>> = BTreeMap::new();
        let mut references = Self { from: Vec::new(), addresses: Vec::new(), strays: Vec::new() };
        for (node, function) in bound.functions.iter().enumerate() {
            namesakes.entry(function.symbol).or_default().push(node);
            references.from.push(bound.callees(node as u32)?.into_iter().map(|callee| callee as Node).collect());
            references.addresses.push(0..0);
        }
        let bound_as = |function: usize| namesakes.get(linked.functions[function].symbol).cloned().unwrap_or_default();

        // The nodes that each of the linker's symbols stands for, and where in the file each node's own bytes are.
        let (mut targets, mut places) = (Vec::new(), Vec::new());
        for symbol in symbols(&linked)? {
            targets.push(match symbol {
                SymbolInfo::Func { index, .. } => bound_as(index as usize),
                SymbolInfo::Data { symbol: Some(data), .. } => {
                    // Zeroed statics have no segment.
                    let Some(segment) = linked.segments.get(data.index as usize) else {
                        targets.push(Vec::new());
                        continue;
                    };
                    let within =
                        |start: usize| start + data.offset as usize..start + (data.offset + data.size) as usize;
                    let node = references.from.len();
                    places.push((within(segment.file_offset), vec![node]));
                    references.from.push(Vec::new());
                    references.addresses.push(within(segment.address));
                    vec![node]
                }
                _ => Vec::new(),
            });
        }
        let bodies = linked.functions.iter().enumerate();
        places.extend(bodies.filter_map(|(index, function)| Some((function.body.as_ref()?.range(), bound_as(index)))));

        let taken = addresses_taken(&linked)?;
        for (place, nodes) in places {
            let inside =
                taken.partition_point(|(at, _)| *at < place.start)..taken.partition_point(|(at, _)| *at < place.end);
            let referred = taken[inside].iter().flat_map(|(_, symbol)| &targets[*symbol]);
            if nodes.is_empty() {
                references.strays.extend(referred.clone());
            }
            nodes.into_iter().for_each(|node| references.from[node].extend(referred.clone()));
        }
        Ok(references)
    }
}

fn symbols<'a>(linked: &Module<'a>) -> Result<Vec<SymbolInfo<'a>>> {
    let table = linked.custom.iter().find_map(|section| match section.as_known() {
        KnownCustom::Linking(linking) => linking.subsections().find_map(|subsection| match subsection {
            Ok(Linking::SymbolTable(table)) => Some(table),
            _ => None,
        }),
        _ => None,
    });
    Ok(table.context("the module was linked without --emit-relocs")?.into_iter().collect::<Result<_, _>>()?)
}

/// Each place in the file that holds the address of a function or of data, with its symbol, in order.
fn addresses_taken(linked: &Module) -> Result<Vec<(usize, usize)>> {
    let mut taken = Vec::new();
    for section in &linked.custom {
        let (KnownCustom::Reloc(relocations), "reloc.CODE" | "reloc.DATA") = (section.as_known(), section.name())
        else {
            continue;
        };
        let start = if section.name() == "reloc.CODE" { linked.code_start } else { linked.data_start };
        for entry in relocations.entries() {
            let entry = entry?;
            // A type's index names no symbol, and calls are read from the bound module.
            if !matches!(entry.ty, RelocationType::TypeIndexLeb | RelocationType::FunctionIndexLeb) {
                taken.push((start + entry.offset as usize, entry.index as usize));
            }
        }
    }
    taken.sort_unstable();
    Ok(taken)
}
