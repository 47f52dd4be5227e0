//! Statements.

use super::{Parse, Parser};
use crate::ast::{Condition, Expr, ExprKind, Item, Label, LoopHead, Range, Stmt, StmtKind, Word};
use crate::lexer::Kind;

impl Parser<'_> {
    pub(super) fn block(&mut self) -> Parse<Vec<Stmt>> {
        let opening = self.span();
        self.expect("{")?;
        let statements = self.statements();
        self.close(opening)?;
        Ok(statements)
    }

    fn statements(&mut self) -> Vec<Stmt> {
        let mut statements = Vec::new();
        while !self.at_end() && !self.is("}") && !self.at_label() {
            let start = self.at;
            match self.nested(Self::statement) {
                Ok(statement) => statements.push(statement),
                Err(_) => self.recover(start),
            }
        }
        statements
    }

    fn at_label(&self) -> bool {
        self.in_switch && (self.is("case") || (self.is("default") && self.ahead(1).text == ":"))
    }

    fn statement(&mut self) -> Parse<Stmt> {
        while self.is("@") {
            let (name, _) = self.annotation()?;
            if name.text == "AlwaysRunEndpoint" {
                self.warn(name.span, "`@AlwaysRunEndpoint` is ignored here, so the loop may stop short of its end");
            }
        }
        let (span, has_header) = (self.span(), self.ahead(1).text == "(");
        let parse = match self.text() {
            "{" => |parser: &mut Self| parser.inner_block().map(StmtKind::Block),
            "if" => Self::branches,
            "unless" if has_header => Self::branches,
            "while" | "for" | "do" => Self::repetition,
            "until" | "loop" | "repeat" if has_header => Self::repetition,
            "switch" => Self::switch,
            _ => Self::simple,
        };
        parse(self).map(|kind| Stmt::new(span, kind))
    }

    fn inner_block(&mut self) -> Parse<Vec<Stmt>> {
        let outer = std::mem::replace(&mut self.in_switch, false);
        let block = self.block();
        self.in_switch = outer;
        block
    }

    /// What an `if` or a loop controls. Its braces do not count as a further level of nesting.
    fn body(&mut self) -> Parse<Stmt> {
        if self.is("{") { self.statement() } else { self.nested(Self::statement) }
    }

    fn simple(&mut self) -> Parse<StmtKind> {
        let kind = match self.text() {
            ";" => StmtKind::Block(Vec::new()),
            "return" => {
                self.advance();
                StmtKind::Return(if self.is(";") { None } else { Some(self.expression()?) })
            }
            text @ ("break" | "continue") => {
                self.advance();
                let Kind::Number(levels) = self.ahead(0).kind else {
                    return self.semicolon().map(|()| StmtKind::Leave { is_break: text == "break", levels: 1 });
                };
                self.advance();
                StmtKind::Leave { is_break: text == "break", levels: levels.int().max(1) as usize }
            }
            "else" => return Err(self.complain(self.span(), "This `else` follows no `if`")),
            "case" => return Err(self.complain(self.span(), "This `case` is not directly inside a `switch`")),
            _ if self.at_local_item() => return self.local_item().map(|item| StmtKind::Item(Box::new(item))),
            _ => *self.clause()?.kind,
        };
        self.semicolon()?;
        Ok(kind)
    }

    /// A declaration or an expression, without its `;`.
    fn clause(&mut self) -> Parse<Stmt> {
        let span = self.span();
        if !self.at_declaration() {
            return Ok(Stmt::new(span, StmtKind::Expr(self.expression()?)));
        }
        let type_name = self.type_name()?;
        let variables = self.variables(Default::default(), type_name)?;
        if self.is("(") {
            let message = "A function cannot be declared inside another; is a `}` missing above?";
            return Err(self.complain(self.last_span(), message));
        }
        Ok(Stmt::new(span, StmtKind::Item(Box::new(Item::Variables(variables)))))
    }

    fn clauses(&mut self, closing: &str) -> Parse<Vec<Stmt>> {
        let mut clauses = Vec::new();
        while !self.is(closing) && (clauses.is_empty() || self.eat(",")) {
            clauses.push(self.clause()?);
        }
        self.expect(closing)?;
        Ok(clauses)
    }

    /// A keyword and its bracketed test.
    fn condition(&mut self) -> Parse<Condition> {
        let wanted = self.is("if") || self.is("while");
        self.advance();
        self.expect("(")?;
        let (declares, test) = if self.at_declaration() {
            let start = self.at;
            self.type_name()?;
            let name = self.word("a name")?;
            self.at = start;
            (Some(self.clause()?), Expr::new(name.span, ExprKind::Name(name.into())))
        } else {
            (None, self.expression()?)
        };
        self.expect(")")?;
        Ok(Condition { declares, test, wanted })
    }

    fn branches(&mut self) -> Parse<StmtKind> {
        let mut branches = Vec::new();
        loop {
            let condition = self.condition()?;
            self.branch_start = self.at;
            branches.push((condition, self.body()?));
            if !self.eat("else") {
                return Ok(StmtKind::If { branches, otherwise: None });
            }
            if !self.is("if") && !self.is("unless") {
                return Ok(StmtKind::If { branches, otherwise: Some(self.body()?) });
            }
        }
    }

    fn repetition(&mut self) -> Parse<StmtKind> {
        // In old scripts, the `else` after `if (…) for (…) …` is the `if`'s.
        let is_branch = self.branch_start == self.at;
        let head = if self.eat("do") { None } else { Some(self.loop_head()?) };
        if is_branch {
            self.branch_start = self.at;
        }
        let body = self.body()?;
        let head = head.map_or_else(|| self.do_tail(), Ok)?;
        let otherwise = if !is_branch && self.eat("else") { Some(self.body()?) } else { None };
        Ok(StmtKind::Loop { head, body, otherwise })
    }

    fn do_tail(&mut self) -> Parse<Box<LoopHead>> {
        if !self.is("while") && !self.is("until") {
            return Err(self.expected("`while` or `until`"));
        }
        let condition = self.condition()?;
        self.eat(";");
        Ok(Box::new(LoopHead::Do(condition)))
    }

    fn loop_head(&mut self) -> Parse<Box<LoopHead>> {
        let plain = |condition| Box::new(LoopHead::While { start: Vec::new(), condition, step: Vec::new() });
        let keyword = self.text();
        if matches!(keyword, "while" | "until") {
            return Ok(plain(Some(self.condition()?)));
        }
        self.advance();
        self.expect("(")?;
        let head = match (keyword, self.loop_variable()?) {
            ("repeat", _) => LoopHead::Repeat(self.expression()?),
            ("loop", None) if self.eat(")") => return Ok(plain(None)),
            ("loop", variable) => {
                let Label::Range(range) = self.value_or_range()? else {
                    return Err(self.expected("a range such as `0=..10`"));
                };
                LoopHead::Range { variable, range, step: if self.eat(",") { Some(self.expression()?) } else { None } }
            }
            (_, Some(variable)) => LoopHead::Each { variable, array: self.expression()? },
            (_, None) => {
                let start = self.clauses(";")?;
                let test = if self.is(";") { None } else { Some(self.expression()?) };
                self.expect(";")?;
                let condition = test.map(|test| Condition { declares: None, test, wanted: true });
                return Ok(Box::new(LoopHead::While { start, condition, step: self.clauses(")")? }));
            }
        };
        self.expect(")")?;
        Ok(Box::new(head))
    }

    /// The `x :`, `x in` or `int x :` that may open a loop's header.
    fn loop_variable(&mut self) -> Parse<Option<Word>> {
        let start = self.at;
        let is_named = |parser: &Self| {
            parser.is_name(0) && matches!(parser.ahead(1).text, ":" | "in") && parser.ahead(2).text != "="
        };
        if !is_named(self) && self.at_declaration() {
            self.type_name()?;
        }
        if !is_named(self) {
            self.at = start;
            return Ok(None);
        }
        let name = self.word("a name")?;
        self.advance();
        Ok(Some(name))
    }

    fn value_or_range(&mut self) -> Parse<Label> {
        if self.is("[") || self.at_bracketed_range() {
            let has_low = self.is("[");
            self.advance();
            let low = self.expression()?;
            self.expect(",")?;
            let (high, has_high) = (self.expression()?, self.eat("]"));
            if !has_high {
                self.expect(")")?;
            }
            return Ok(Label::Range(Range { low, high, has_low, has_high }));
        }
        let (low, dots) = (self.expression()?, self.text());
        if !matches!(dots, "..." | ".." | "=.." | "..=" | "=..=") {
            return Ok(Label::Value(low));
        }
        self.advance();
        let (has_low, has_high) = (dots == "..." || dots.starts_with('='), dots == "..." || dots.ends_with('='));
        Ok(Label::Range(Range { low, high: self.expression()?, has_low, has_high }))
    }

    /// Whether the next `(` opens a range such as `(0, 5]`.
    fn at_bracketed_range(&self) -> bool {
        let mut open = 0;
        for token in &self.tokens[self.at..] {
            match token.text {
                "(" | "[" => open += 1,
                ")" | "]" => open -= 1,
                "," if open == 1 => return true,
                ";" | "{" => return false,
                _ => {}
            }
            if open <= 0 {
                break;
            }
        }
        false
    }

    fn switch(&mut self) -> Parse<StmtKind> {
        let value = self.condition()?.test;
        let opening = self.span();
        self.expect("{")?;
        let mut cases = Vec::new();
        while !self.at_end() && !self.is("}") {
            let labels = self.labels()?;
            let outer = std::mem::replace(&mut self.in_switch, true);
            cases.push((labels, self.statements()));
            self.in_switch = outer;
        }
        self.close(opening)?;
        Ok(StmtKind::Switch { value, cases })
    }

    fn labels(&mut self) -> Parse<Vec<Label>> {
        let mut labels = Vec::new();
        if self.eat("default") {
            labels.push(Label::Default);
        } else if self.eat("case") {
            while labels.is_empty() || self.eat(",") {
                labels.push(self.value_or_range()?);
            }
        } else {
            return Err(self.expected("`case` or `default`"));
        }
        self.expect(":")?;
        Ok(labels)
    }
}
