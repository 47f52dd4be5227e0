//! Making code from text and files.

use crate::command::{Command, unary};
use crate::data::types::*;
use crate::{Outcome, Runtime, Value};

pub const COMMANDS: &[Command] = &[
    unary("compile", STRING, Runtime::compile_string),
    unary("compileFinal", STRING.or(CODE), |rt, code| Ok(rt.to_code(code)?.made_final())),
    unary("compileScript", ARRAY, |rt, list| {
        let [path, is_final] = rt.heap.arguments(list, 1)?;
        let file = rt.find_file(path)?;
        let code = file.inspect(|file| rt.pay_for_file("compileScript", *file)).and_then(|file| rt.load(file));
        let code = code.unwrap_or_else(|| rt.empty_code());
        Ok(if is_final.or(false).boolean()? { code.made_final() } else { code })
    }),
    unary("compileFinal", HASH_MAP, |rt, map| Ok(super::copying::copy_map(rt, map)?.made_final())),
    unary("isFinal", STRING, |rt, name| Ok(super::variables::named(rt, name)?.is_final().into())),
    unary("isFinal", CODE.or(HASH_MAP).or(ARRAY), |_, value| Ok(value.is_final().into())),
    unary("loadFile", STRING, |rt, path| read(rt, path, false)),
    unary("preprocessFile", STRING, |rt, path| read(rt, path, true)),
    unary("preprocessFileLineNumbers", STRING, |rt, path| read(rt, path, true)),
    unary("fileExists", STRING, |rt, path| Ok(rt.search_for_file(&rt.heap.text(path)?.clone())?.is_some().into())),
    unary("toString", CODE, |rt, code| rt.heap.new_string(ecow::EcoString::from(rt.heap.chunk(code).text_of(code)))),
];

fn read(rt: &mut Runtime, path: Value, preprocessed: bool) -> Outcome {
    match rt.find_file(path)? {
        Some(file) => rt.read_file(file, preprocessed),
        None => rt.heap.new_string(""),
    }
}
