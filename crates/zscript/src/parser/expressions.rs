//! Expressions, by precedence climbing.

use super::{Parse, Parser};
use crate::ast::{Expr, ExprKind, Infix};
use crate::lexer::{Kind, unescape};
use crate::operator::{Bits, Operator};
use tickscope_base::fixed::Fixed;
use tickscope_base::limits;

const fn bits(operation: Bits) -> Operator {
    Operator::Bits { operation, long: false }
}

/// An operator, and how tightly it binds.
pub fn infix(text: &str) -> Option<(Infix, u8)> {
    let (operator, level) = match text {
        "?:" => return Some((Infix::OrElse, 0)),
        "||" | "or" => return Some((Infix::Or, 1)),
        "&&" | "and" => return Some((Infix::And, 2)),
        "|" | "bitor" => (bits(Bits::Or), 3),
        "^" | "bitxor" => (bits(Bits::Xor), 4),
        "&" | "bitand" => (bits(Bits::And), 5),
        "~~" | "appx_eq" | "appx_equal" => return Some((Infix::Near, 6)),
        "==" | "equals" => (Operator::Equal, 6),
        "!=" | "<>" | "not_eq" | "not_equal" => (Operator::NotEqual, 6),
        "^^" | "xor" => (Operator::OtherTruth, 6),
        "<" => (Operator::Less, 7),
        "<=" => (Operator::LessOrEqual, 7),
        ">" => (Operator::Greater, 7),
        ">=" => (Operator::GreaterOrEqual, 7),
        "<<" => (bits(Bits::Left), 8),
        ">>" => (bits(Bits::Right), 8),
        "+" => (Operator::Add, 9),
        "-" => (Operator::Subtract, 9),
        "*" => (Operator::Multiply, 10),
        "/" => (Operator::Divide, 10),
        "%" => (Operator::Remainder, 10),
        "^^^" => (Operator::Power { long: false }, 11),
        _ => return None,
    };
    Some((Infix::Plain(operator), level))
}

/// Whether `text` assigns, and with what operator. Ask only where [`infix`] has no answer.
pub fn assignment(text: &str) -> Option<Option<Infix>> {
    let operator = match text {
        "=" | ":=" => return Some(None),
        "~=" => return Some(Some(Infix::Plain(bits(Bits::AndNot)))),
        "and_eq" | "and_equal" => "&",
        "or_eq" | "or_equal" => "|",
        "xor_eq" | "xor_equal" => "^",
        _ => text.strip_suffix('=')?,
    };
    infix(operator).map(|(operator, _)| Some(operator))
}

impl Parser<'_> {
    pub(super) fn expression(&mut self) -> Parse<Expr> {
        let first = self.chain(0)?;
        if self.is("?") || assignment(self.text()).is_some() { self.choice_or_assignment(first) } else { Ok(first) }
    }

    fn choice_or_assignment(&mut self, first: Expr) -> Parse<Expr> {
        let (start, operator) = (first.span, assignment(self.text()));
        self.advance();
        let second = self.nested(Self::expression)?;
        let kind = match operator {
            Some(operator) => ExprKind::Assign(first, operator, second),
            None => {
                self.expect(":")?;
                ExprKind::Choice(first, second, self.nested(Self::expression)?)
            }
        };
        Ok(Expr::new(self.since(start), kind))
    }

    fn chain(&mut self, loosest: u8) -> Parse<Expr> {
        let first = self.unary()?;
        let mut rest = Vec::new();
        while let Some((operator, level)) = infix(self.text()).filter(|(_, level)| *level >= loosest) {
            let span = self.advance();
            if self.operands >= limits::NESTING {
                return Err(self.too_deep());
            }
            self.operands += 1;
            let operand = self.chain(level + 1);
            self.operands -= 1;
            rest.push((operator, span, operand?));
        }
        Ok(if rest.is_empty() { first } else { Expr::new(self.since(first.span), ExprKind::Chain(first, rest)) })
    }

    /// Whether the next word is an operator, and not an old script's variable.
    pub(super) fn at_prefix_word(&self) -> bool {
        let next = self.ahead(1);
        matches!(self.text(), "not" | "bitnot" | "compl" | "new" | "delete")
            && (next.kind != Kind::Symbol || matches!(next.text, "(" | "!" | "~"))
    }

    fn unary(&mut self) -> Parse<Expr> {
        let casts_object = self.at_object_cast();
        if (matches!(self.text(), "-" | "+" | "!" | "~" | "~~" | "++" | "--" | "<") && !casts_object)
            || (self.at_prefix_word() && !self.is("new"))
        {
            return self.prefixed();
        }
        let outer = std::mem::replace(&mut self.deepest, self.depth);
        let mut operand = if casts_object { self.object_cast() } else { self.atom() }?;
        while matches!(self.text(), "[" | "->" | "++" | "--") {
            self.deepest += 1;
            if self.deepest > limits::NESTING {
                return Err(self.too_deep());
            }
            operand = self.suffixed(operand)?;
        }
        self.deepest = self.deepest.max(outer);
        Ok(operand)
    }

    fn atom(&mut self) -> Parse<Expr> {
        if self.is("(") { self.group() } else { self.primary() }
    }

    /// A cast binds tighter than `->`, so `<Door>(thing)->isOpen` reads a member of a `Door`.
    fn at_object_cast(&self) -> bool {
        if !self.is("<") || !self.is_name(1) {
            return false;
        }
        let is_number = matches!(self.ahead(1).text, "int" | "float" | "long" | "bool" | "char32" | "rgb" | "untyped");
        let closing = self.after_path(1);
        let has_atom = self.ahead(closing + 1).text == "(" || self.ahead(closing + 2).text == "->";
        !is_number && self.ahead(closing).text == ">" && has_atom
    }

    fn object_cast(&mut self) -> Parse<Expr> {
        let start = self.advance();
        let type_name = self.type_name()?;
        self.expect(">")?;
        let operand = self.nested(Self::atom)?;
        Ok(Expr::new(self.since(start), ExprKind::Cast(type_name, operand)))
    }

    fn prefixed(&mut self) -> Parse<Expr> {
        let (text, start) = (self.text(), self.advance());
        let cast = if text == "<" { Some(self.type_name()?) } else { None };
        if cast.is_some() {
            self.expect(">")?;
        }
        let operand = self.nested(Self::unary)?;
        let kind = match (text, cast) {
            (_, Some(type_name)) => ExprKind::Cast(type_name, operand),
            ("+", _) => return Ok(operand),
            ("-", _) => ExprKind::Negate(operand),
            ("!" | "not", _) => ExprKind::Not(operand),
            ("++" | "--", _) => step(operand, text, false),
            ("delete", _) => ExprKind::Delete(operand),
            ("~~", _) => ExprKind::Complement(Expr::new(start, ExprKind::Complement(operand))),
            _ => ExprKind::Complement(operand),
        };
        Ok(Expr::new(self.since(start), kind))
    }

    fn suffixed(&mut self, operand: Expr) -> Parse<Expr> {
        let (start, text) = (operand.span, self.text());
        self.advance();
        let kind = match text {
            "[" => {
                let index = self.nested(Self::expression)?;
                self.expect("]")?;
                ExprKind::Index(operand, index)
            }
            "->" => {
                let name = self.word("a member's name")?;
                if self.eat("(") {
                    ExprKind::Method(operand, name, self.list(")")?)
                } else {
                    ExprKind::Member(operand, name)
                }
            }
            _ => step(operand, text, true),
        };
        Ok(Expr::new(self.since(start), kind))
    }

    fn group(&mut self) -> Parse<Expr> {
        let start = self.advance();
        if self.is_name(0) && self.ahead(1).text == "[" && self.ahead(2).text == "]" {
            self.type_name()?;
            self.expect(")")?;
            return self.primary();
        }
        let inner = self.nested(Self::expression)?;
        self.expect(")")?;
        // `(int[5]){1, 2}` looks like an index until its brace.
        match *inner.kind {
            ExprKind::Index(_, size) if self.eat("{") => {
                let items = self.list("}")?;
                Ok(Expr::new(self.since(start), ExprKind::Array { size: Some(size), items }))
            }
            _ => Ok(inner),
        }
    }

    fn primary(&mut self) -> Parse<Expr> {
        let start = self.span();
        let kind = if let Some(literal) = self.literal() {
            literal
        } else if self.eat("{") {
            ExprKind::Array { size: None, items: self.list("}")? }
        } else {
            let is_new = self.at_prefix_word() && self.eat("new");
            let path = self.path("a value")?;
            if is_new {
                self.skip_element_type();
                self.expect("(")?;
                ExprKind::New(path, self.list(")")?)
            } else if self.eat("(") {
                ExprKind::Call(path, self.list(")")?)
            } else {
                ExprKind::Name(path)
            }
        };
        Ok(Expr::new(self.since(start), kind))
    }

    fn literal(&mut self) -> Option<ExprKind> {
        let literal = match self.ahead(0).kind {
            Kind::Number(value) => ExprKind::Number(value),
            Kind::Long(value) => ExprKind::Long(value),
            Kind::Character(value) => ExprKind::Character(value),
            Kind::Word if self.is("true") || self.is("false") => ExprKind::Bool(self.is("true")),
            Kind::String => {
                let mut codes = Vec::new();
                while let Some(text) = self.raw_string() {
                    codes.append(&mut unescape(&text.text));
                }
                return Some(ExprKind::String(codes));
            }
            _ => return None,
        };
        self.advance();
        Some(literal)
    }

    /// Values with commas between them, and then `closing`.
    pub(super) fn list(&mut self, closing: &str) -> Parse<Vec<Expr>> {
        let mut items = Vec::new();
        while !self.eat(closing) {
            items.push(self.nested(Self::expression)?);
            self.comma_before(closing)?;
        }
        Ok(items)
    }

    pub(super) fn comma_before(&mut self, closing: &str) -> Parse<()> {
        if self.is(closing) || self.eat(",") { Ok(()) } else { Err(self.expected(&format!("`,` or `{closing}`"))) }
    }
}

fn step(target: Expr, symbol: &str, gives_old: bool) -> ExprKind {
    ExprKind::Step { target, by: Fixed::from_int(if symbol == "++" { 1 } else { -1 }), gives_old }
}
