//! Turns parsed code into instructions, and prices each one.

use ecow::EcoString;

use super::bytecode::{Arithmetic, BlockInfo, Chunk, Instruction, Op};
use super::dictionary::{Form, Operator};
use super::formula::find_formulas;
use super::source_map::SourceMap;
use super::syntax::{self, Block, Node};
use super::{Runtime, Value, steps};
use tickscope_base::diagnostic::Diagnostic;
use tickscope_base::source::{FileId, Span};

impl Runtime {
    /// Compiles text that has been preprocessed already, or needs no preprocessing.
    pub fn compile(&mut self, text: &EcoString, map: &SourceMap) -> Result<Value, Vec<Diagnostic>> {
        self.compile_chunk(text, map, true)
    }

    /// Compiles our own SQF. It has no places: its errors and its time belong to the line that called it.
    pub fn compile_library(&mut self, text: &EcoString) -> Result<Value, Vec<Diagnostic>> {
        self.compile_chunk(text, &SourceMap::generated(Span::new(FileId(0), 0..0)), false)
    }

    /// Compiles text for the running script, and counts the work. Without a map, all of it points at the running
    /// instruction.
    pub fn compile_here(&mut self, text: &EcoString, map: Option<SourceMap>) -> Result<Value, Vec<Diagnostic>> {
        let compiled = match map.or(self.current_span().map(SourceMap::generated)) {
            Some(map) => self.compile(text, &map),
            None => self.compile_library(text),
        };
        let (instructions, errors) = match &compiled {
            Ok(code) => (self.heap.chunk(*code).instructions.len(), 0),
            Err(errors) => (text.len() / 2, errors.len()),
        };
        self.meter.steps += steps::COMPILATION
            + steps::COMPILED_INSTRUCTION * instructions as u64
            + steps::SYNTAX_ERROR * errors as u64;
        compiled
    }

    /// Compiles another runtime's chunk here, with the same places, and gives its index.
    pub(super) fn compile_again(&mut self, foreign: &Chunk) -> Option<u32> {
        let index = self.compile_library(&foreign.text).ok()?.id();
        let own = std::rc::Rc::get_mut(self.heap.chunk_mut(index))?;
        let is_alike = (own.instructions.len(), own.blocks.len()) == (foreign.instructions.len(), foreign.blocks.len());
        own.spans.clone_from(&foreign.spans);
        is_alike.then_some(index)
    }

    /// Code that does nothing but `op`, and that prints as `text`.
    pub(super) fn single_instruction(&mut self, op: Op, cost: i64, text: EcoString) -> Value {
        let instructions = vec![Instruction { op, cost }, Instruction { op: Op::End, cost: 0 }];
        let blocks = vec![BlockInfo { entry: 0, text: 0..text.len() }];
        let constants = if let Op::Push(value) = op { vec![value] } else { Vec::new() };
        let index = self.heap.reserve_chunk();
        self.heap.fill_chunk(index, Chunk { instructions, blocks, constants, text, ..Chunk::default() });
        Value::code(index, 0)
    }

    fn compile_chunk(&mut self, text: &EcoString, map: &SourceMap, placed: bool) -> Result<Value, Vec<Diagnostic>> {
        let (syntax, errors) = syntax::parse(text, map);
        if !errors.is_empty() {
            return Err(errors);
        }
        let index = self.heap.reserve_chunk();
        let mut compiler = Compiler { runtime: self, index, chunk: Chunk { text: text.clone(), ..Chunk::default() } };
        syntax.blocks.iter().for_each(|block| compiler.block(block));
        let mut chunk = compiler.chunk;
        chunk.formulas = find_formulas(&mut chunk.instructions);
        fuse(&mut chunk.instructions);
        self.fuse_parameters(&mut chunk.instructions);
        if !placed {
            chunk.spans = Vec::new();
        }
        self.heap.fill_chunk(index, chunk);
        Ok(Value::code(index, syntax.blocks.len() as u32 - 1))
    }

    /// Marks each `params` whose list is only the names of locals, which then need not be made.
    fn fuse_parameters(&self, instructions: &mut [Instruction]) {
        let is_local_name = |instruction: &Instruction| match instruction.op {
            Op::Push(name) => name.named_symbol().is_some_and(|symbol| self.name_of(symbol).starts_with('_')),
            _ => false,
        };
        for end in 1..instructions.len() {
            if let (Op::MakeArray(count @ 1..=255), Op::Unary(command)) =
                (instructions[end - 1].op, instructions[end].op)
                && command.name() == "params"
                && let names = &mut instructions[end - 1 - count as usize..end - 1]
                && names.iter().all(is_local_name)
                && let Op::Push(first) = names[0].op
            {
                names[0].op = Op::Params(count as u8, first);
            }
        }
    }
}

struct Compiler<'r> {
    runtime: &'r mut Runtime,
    index: u32,
    chunk: Chunk,
}

impl Compiler<'_> {
    fn block(&mut self, block: &Block) {
        self.chunk.blocks.push(BlockInfo { entry: self.chunk.instructions.len() as u32, text: block.text.clone() });
        let mut rest = &block.nodes[..];
        while let Some((node, span)) = rest.first() {
            let (op, length) = branch(rest).unwrap_or_else(|| (self.op(node), 1));
            let cost = rest[..length].iter().map(|(node, _)| self.cost(node)).sum();
            self.emit(op, cost, *span);
            rest = &rest[length..];
        }
        self.emit(Op::End, 0, block.nodes.last().map_or(block.span, |(_, span)| *span));
    }

    fn emit(&mut self, op: Op, cost: i64, span: Span) {
        self.chunk.instructions.push(Instruction { op, cost });
        self.chunk.spans.push(span);
    }

    fn cost(&self, node: &Node) -> i64 {
        match node {
            Node::Discard => 0,
            Node::Command(operator) => self.runtime.costs.of_command(*operator).call,
            _ => self.runtime.costs.instruction,
        }
    }

    fn op(&mut self, node: &Node) -> Op {
        match *node {
            Node::Number(number) => Op::Push(number.into()),
            Node::String(ref text) => Op::Push(self.string(text)),
            Node::Code(block) => Op::Push(Value::code(self.index, block)),
            Node::Variable(name) if name.starts_with('_') => Op::GetLocal(self.runtime.intern(name)),
            Node::Variable(name) => Op::GetGlobal(self.runtime.intern(name)),
            Node::Assign { name, private: true } => Op::SetPrivate(self.runtime.intern(name)),
            Node::Assign { name, .. } if name.starts_with('_') => Op::SetLocal(self.runtime.intern(name)),
            Node::Assign { name, .. } => {
                let symbol = self.runtime.intern(name);
                if !self.runtime.assigned.contains(&symbol) {
                    std::rc::Rc::make_mut(&mut self.runtime.assigned).insert(symbol);
                }
                Op::SetGlobal(symbol)
            }
            Node::Array(count) => Op::MakeArray(count),
            Node::Command(operator) => command(operator),
            Node::Discard => Op::Pop,
        }
    }

    fn string(&mut self, text: &EcoString) -> Value {
        let value = self.runtime.heap.store_string(text.clone());
        self.chunk.constants.push(value);
        let is_name = (1..=64).contains(&text.len())
            && !text.starts_with(|first: char| first.is_ascii_digit())
            && text.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
        if is_name { value.naming(self.runtime.intern(text)) } else { value }
    }
}

/// One instruction for an `if` with literal blocks at the head of `nodes`, and how many nodes it stands for.
fn branch(nodes: &[(Node, Span)]) -> Option<(Op, usize)> {
    let is = |at: usize, name| matches!(nodes.get(at), Some((Node::Command(found), _)) if found.name() == name);
    let block = |at: usize| if let Some((Node::Code(block), _)) = nodes.get(at) { Some(*block) } else { None };
    let then = block(1).filter(|_| is(0, "if"))?;
    if is(2, "then") {
        Some((Op::IfThen { then, otherwise: None }, 3))
    } else if is(2, "exitWith") {
        Some((Op::IfExitWith(then), 3))
    } else {
        (is(3, "else") && is(4, "then")).then_some((Op::IfThen { then, otherwise: Some(block(2)?) }, 5))
    }
}

/// Marks the start of each sequence that the VM can do in one go. Every instruction keeps its place and its price.
fn fuse(instructions: &mut [Instruction]) {
    for at in (1..instructions.len()).rev() {
        let Ok(cost) = u32::try_from(instructions[at].cost) else { continue };
        instructions[at - 1].op = match (instructions[at - 1].op, instructions[at].op) {
            (Op::Push(value), Op::Arithmetic(arithmetic, _)) if let Some(number) = value.as_number() => {
                Op::WithNumber(arithmetic, number, cost)
            }
            (Op::GetLocal(symbol), Op::Arithmetic(arithmetic, _)) => Op::WithLocal(arithmetic, symbol, cost),
            (Op::GetLocal(symbol), Op::WithNumber(arithmetic, number, cost)) => {
                Op::LocalWithNumber(arithmetic, symbol, number, cost)
            }
            (op, _) => op,
        };
    }
}

fn command(operator: Operator) -> Op {
    match (operator.form(), operator.name()) {
        (Form::Nular, "true") => Op::Push(Value::TRUE),
        (Form::Nular, "false") => Op::Push(Value::FALSE),
        (Form::Nular, _) => Op::Nular(operator),
        (Form::Unary, _) => Op::Unary(operator),
        (Form::Binary, "+") => Op::Arithmetic(Arithmetic::Add, operator),
        (Form::Binary, "-") => Op::Arithmetic(Arithmetic::Subtract, operator),
        (Form::Binary, "*") => Op::Arithmetic(Arithmetic::Multiply, operator),
        (Form::Binary, "/") => Op::Arithmetic(Arithmetic::Divide, operator),
        (Form::Binary, "%" | "mod") => Op::Arithmetic(Arithmetic::Remainder, operator),
        (Form::Binary, "<") => Op::Arithmetic(Arithmetic::Less, operator),
        (Form::Binary, ">") => Op::Arithmetic(Arithmetic::Greater, operator),
        (Form::Binary, "<=") => Op::Arithmetic(Arithmetic::AtMost, operator),
        (Form::Binary, ">=") => Op::Arithmetic(Arithmetic::AtLeast, operator),
        (Form::Binary, "==") => Op::Arithmetic(Arithmetic::Equal, operator),
        (Form::Binary, "!=") => Op::Arithmetic(Arithmetic::Unequal, operator),
        (Form::Binary, "call") => Op::Call(operator),
        (Form::Binary, _) => Op::Binary(operator),
    }
}
