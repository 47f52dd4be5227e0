//! The syntax tree. Chains of operators and of `else if` are lists, so that their length costs no stack.

use ecow::EcoString;

use super::operator::Operator;
use tickscope_base::fixed::Fixed;
use tickscope_base::source::Span;

#[derive(Clone)]
pub struct Word {
    pub text: EcoString,
    pub span: Span,
}

/// A name such as `x`, `shapes::area` or `Script.member`.
#[derive(Clone)]
pub struct Path {
    /// It starts with `::`.
    pub from_root: bool,
    pub scopes: Vec<Word>,
    pub name: Word,
}

#[derive(Clone)]
pub struct TypeName {
    pub is_const: bool,
    pub path: Path,
    pub dimensions: u8,
}

pub enum Item {
    Import { path: Word, condition: Option<Expr> },
    Option { name: Word, value: Expr },
    Assert { condition: Expr, message: EcoString },
    Using { path: Path, always: bool },
    Typedef { target: TypeName, name: Word },
    ScriptTypedef { target: Word, name: Word },
    Enum(Enum),
    Variables(Variables),
    Function(Function),
    Namespace { path: Path, items: Vec<Item> },
    Script { kind: Word, name: Word, init_weight: Option<Expr>, items: Vec<Item> },
    Class { name: Word, items: Vec<Item> },
    EngineClass(EngineClass),
}

/// A type whose members the host provides.
pub struct EngineClass {
    pub name: Word,
    pub base: Option<Word>,
    /// Absent if the library does not list them, in which case any name is accepted.
    pub members: Option<Vec<EngineMember>>,
}

pub struct EngineMember {
    pub type_name: TypeName,
    pub name: Word,
    /// Present for a function.
    pub parameters: Option<Vec<EcoString>>,
}

#[derive(Clone, Copy, Default)]
pub struct Modifiers {
    pub is_internal: bool,
    pub is_operator: bool,
    /// `static` or `nonstatic`, where one is written.
    pub is_static: Option<bool>,
}

pub struct Enum {
    pub name: Option<Word>,
    pub base: Option<TypeName>,
    pub is_long: bool,
    /// Each member is twice the one before.
    pub is_flags: bool,
    pub increment: Option<Expr>,
    pub members: Vec<(Word, Option<Expr>)>,
}

pub struct Variables {
    pub modifiers: Modifiers,
    pub type_name: TypeName,
    pub declarators: Vec<Declarator>,
}

pub struct Declarator {
    pub name: Word,
    /// One for each pair of brackets after the name.
    pub sizes: Vec<Option<Expr>>,
    pub value: Option<Expr>,
}

pub struct Function {
    pub modifiers: Modifiers,
    /// Absent for a constructor or a destructor, whose name starts with `~`.
    pub returns: Option<TypeName>,
    pub path: Path,
    pub templates: Vec<Word>,
    pub parameters: Vec<Parameter>,
    /// The last parameter takes all further arguments.
    pub is_variadic: bool,
    /// Absent for a prototype.
    pub body: Option<Vec<Stmt>>,
    /// What a prototype returns.
    pub fallback: Option<Expr>,
}

pub struct Parameter {
    pub type_name: TypeName,
    pub name: Word,
    pub default: Option<Expr>,
}

pub struct Stmt {
    pub span: Span,
    pub kind: Box<StmtKind>,
}

pub enum StmtKind {
    Item(Box<Item>),
    Expr(Expr),
    Block(Vec<Stmt>),
    If {
        branches: Vec<(Condition, Stmt)>,
        otherwise: Option<Stmt>,
    },
    /// `otherwise` runs unless a `break` ends the loop.
    Loop {
        head: Box<LoopHead>,
        body: Stmt,
        otherwise: Option<Stmt>,
    },
    Switch {
        value: Expr,
        cases: Vec<(Vec<Label>, Vec<Stmt>)>,
    },
    Leave {
        is_break: bool,
        levels: usize,
    },
    Return(Option<Expr>),
}

pub struct Condition {
    /// As in `if (npc n = find())`.
    pub declares: Option<Stmt>,
    pub test: Expr,
    /// False for `unless` and `until`.
    pub wanted: bool,
}

pub enum LoopHead {
    /// `for`, `while`, `until` and the empty `loop`.
    While {
        start: Vec<Stmt>,
        condition: Option<Condition>,
        step: Vec<Stmt>,
    },
    Do(Condition),
    Each {
        variable: Word,
        array: Expr,
    },
    Range {
        variable: Option<Word>,
        range: Range,
        step: Option<Expr>,
    },
    Repeat(Expr),
}

pub struct Range {
    pub low: Expr,
    pub high: Expr,
    pub has_low: bool,
    pub has_high: bool,
}

pub enum Label {
    Default,
    Value(Expr),
    Range(Range),
}

pub struct Expr {
    pub span: Span,
    pub kind: Box<ExprKind>,
}

pub enum ExprKind {
    Number(Fixed),
    Long(Fixed),
    Character(Fixed),
    Bool(bool),
    /// Without its closing zero.
    String(Vec<Fixed>),
    Array {
        size: Option<Expr>,
        items: Vec<Expr>,
    },
    Name(Path),
    Call(Path, Vec<Expr>),
    New(Path, Vec<Expr>),
    Delete(Expr),
    Member(Expr, Word),
    Method(Expr, Word, Vec<Expr>),
    Index(Expr, Expr),
    Cast(TypeName, Expr),
    Negate(Expr),
    Not(Expr),
    Complement(Expr),
    Step {
        target: Expr,
        by: Fixed,
        gives_old: bool,
    },
    /// Applied from left to right.
    Chain(Expr, Vec<(Infix, Span, Expr)>),
    Choice(Expr, Expr, Expr),
    Assign(Expr, Option<Infix>, Expr),
}

#[derive(Clone, Copy)]
pub enum Infix {
    Plain(Operator),
    And,
    Or,
    /// `?:`
    OrElse,
    /// `~~`
    Near,
}

impl Expr {
    pub fn new(span: Span, kind: ExprKind) -> Self {
        Self { span, kind: Box::new(kind) }
    }
}

impl Stmt {
    pub fn new(span: Span, kind: StmtKind) -> Self {
        Self { span, kind: Box::new(kind) }
    }
}

impl From<Word> for Path {
    fn from(name: Word) -> Self {
        Self { from_root: false, scopes: Vec::new(), name }
    }
}
