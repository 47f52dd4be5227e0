//! Declarations and directives.

use super::{Parse, Parser};
use crate::ast::{
    Declarator, Enum, Expr, ExprKind, Function, Item, Modifiers, Parameter, Path, TypeName, Variables, Word,
};
use crate::lexer::Kind;
use crate::library::is_library;
use tickscope_base::fixed::Fixed;

impl Parser<'_> {
    /// Up to a `}` or the end. `class` is the name that a constructor would have.
    pub(super) fn items(&mut self, class: Option<&str>) -> Vec<Item> {
        let mut items = Vec::new();
        while !self.at_end() && !self.is("}") {
            let start = self.at;
            if self.eat(";") {
                continue;
            }
            if self.is("#") && self.ahead(1).text == "includepath" {
                self.at += 2;
                self.raw_string();
                continue;
            }
            match self.item(class) {
                Ok(item) => items.push(item),
                Err(_) if self.tokens[start].text == "#" => self.skip_line(),
                Err(_) => self.recover(start),
            }
        }
        items
    }

    fn skip_line(&mut self) {
        while !self.ahead(0).starts_line {
            self.advance();
        }
    }

    fn braced_items(&mut self, class: Option<&str>) -> Parse<Vec<Item>> {
        let opening = self.span();
        self.expect("{")?;
        if self.depth >= tickscope_base::limits::NESTING {
            return Err(self.too_deep());
        }
        self.depth += 1;
        let items = self.items(class);
        self.depth -= 1;
        self.close(opening)?;
        Ok(items)
    }

    fn item(&mut self, class: Option<&str>) -> Parse<Item> {
        let mut annotations = Vec::new();
        while self.is("@") {
            annotations.push(self.annotation()?);
        }
        if self.ahead(1).text == "script" {
            let kind = self.word("a type of script")?;
            self.advance();
            let init = annotations.into_iter().find(|(name, _)| name.text == "InitScript");
            let init_weight = match init {
                Some((name, values)) => match values.into_iter().next() {
                    None => {
                        return Err(self.complain(name.span, "`@InitScript` takes a number, as in `@InitScript(0)`"));
                    }
                    weight => weight,
                },
                None => None,
            };
            Ok(Item::Script {
                kind,
                init_weight,
                name: self.word("the script's name")?,
                items: self.braced_items(None)?,
            })
        } else if self.eat("namespace") {
            Ok(Item::Namespace { path: self.path("the namespace's name")?, items: self.braced_items(None)? })
        } else if self.eat("class") {
            let name = self.word("the class's name")?;
            Ok(Item::Class { items: self.braced_items(Some(&name.text))?, name })
        } else if self.eat("enum") {
            self.enumeration(annotations)
        } else if self.at_local_item() || self.is("import") || self.is("script") {
            self.local_item()
        } else {
            self.definition(class)
        }
    }

    pub(super) fn annotation(&mut self) -> Parse<(Word, Vec<Expr>)> {
        self.advance();
        let name = self.word("an annotation's name")?;
        let values = if self.eat("(") { self.list(")")? } else { Vec::new() };
        self.eat(",");
        Ok((name, values))
    }

    /// The text between the quotes, as it was typed.
    pub(super) fn raw_string(&mut self) -> Option<Word> {
        let text = self.text().get(1..).filter(|_| self.ahead(0).kind == Kind::String)?;
        Some(Word { text: text.strip_suffix('"').unwrap_or(text).into(), span: self.advance() })
    }

    fn import(&mut self, condition: Option<Expr>) -> Parse<Item> {
        let path = self.raw_string().ok_or_else(|| self.expected("a file's name in double quotes"))?;
        Ok(Item::Import { path, condition })
    }

    /// Whether a declaration other than a variable's comes next, of a kind that a block may hold too.
    pub(super) fn at_local_item(&self) -> bool {
        match self.text() {
            "#" | "CONST_ASSERT" => true,
            "enum" | "typedef" | "using" | "always" => {
                self.ahead(1).kind == Kind::Word || matches!(self.ahead(1).text, "{" | "=" | ":") && self.is("enum")
            }
            _ => false,
        }
    }

    pub(super) fn local_item(&mut self) -> Parse<Item> {
        let keyword = self.text();
        self.advance();
        let item = match keyword {
            "#" => return self.directive(),
            "import" => return self.import(None),
            "enum" => return self.enumeration(Vec::new()),
            "typedef" => Item::Typedef { target: self.type_name()?, name: self.word("the new type's name")? },
            "script" if self.eat("typedef") => {
                Item::ScriptTypedef { target: self.word("a type of script")?, name: self.word("the new type's name")? }
            }
            "script" => return Err(self.complain(self.last_span(), "Expected a type such as `ffc` before `script`")),
            "CONST_ASSERT" => {
                self.expect("(")?;
                let (condition, mut message) = (self.expression()?, ecow::EcoString::new());
                self.eat(",");
                while let Some(part) = self.raw_string() {
                    message.push_str(&part.text);
                }
                self.expect(")")?;
                Item::Assert { condition, message }
            }
            _ => {
                self.eat("using");
                self.expect("namespace")?;
                Item::Using { path: self.path("a namespace")?, always: keyword == "always" }
            }
        };
        self.semicolon()?;
        Ok(item)
    }

    fn directive(&mut self) -> Parse<Item> {
        if self.eat("include") {
            self.import(None)
        } else if self.eat("includeif") {
            self.expect("(")?;
            let condition = self.expression()?;
            self.expect(",")?;
            let import = self.import(Some(condition))?;
            self.expect(")").map(|()| import)
        } else if self.eat("option") {
            Ok(Item::Option { name: self.word("an option's name")?, value: self.expression()? })
        } else {
            Err(self.expected("`include`, `includeif`, `includepath` or `option`"))
        }
    }

    fn enumeration(&mut self, annotations: Vec<(Word, Vec<Expr>)>) -> Parse<Item> {
        let name = if self.is_name(0) { Some(self.word("a name")?) } else { None };
        let base = if self.eat("=") || self.eat(":") { Some(self.type_name()?) } else { None };
        let is_long = base.as_ref().is_some_and(|base| base.path.name.text == "long");
        let mut declared = Enum { name, base, is_long, is_flags: false, increment: None, members: Vec::new() };
        for (annotation, mut values) in annotations {
            match (annotation.text.as_str(), values.pop()) {
                ("Increment", value) => declared.increment = value,
                ("Bitflags", value) => {
                    declared.is_flags = true;
                    let spells_long = |codes: &[Fixed]| codes.iter().map(|code| code.int()).eq(b"long".map(i32::from));
                    declared.is_long |= value
                        .is_some_and(|value| matches!(&*value.kind, ExprKind::String(codes) if spells_long(codes)));
                }
                _ => {}
            }
        }
        self.expect("{")?;
        while !self.eat("}") {
            declared.members.push((self.word("a constant's name")?, self.initial_value()?));
            self.comma_before("}")?;
        }
        self.eat(";");
        Ok(Item::Enum(declared))
    }

    fn initial_value(&mut self) -> Parse<Option<Expr>> {
        if self.eat("=") || self.eat(":=") { self.expression().map(Some) } else { Ok(None) }
    }

    /// Variables or a function.
    fn definition(&mut self, class: Option<&str>) -> Parse<Item> {
        let mut modifiers = Modifiers::default();
        loop {
            match self.text() {
                "internal" if is_library(self.span()) => modifiers.is_internal = true,
                "internal" => {
                    return Err(self.complain(self.span(), "Only the engine's own declarations can be `internal`"));
                }
                "operator" if class.is_some() => modifiers.is_operator = true,
                word @ ("static" | "nonstatic") => modifiers.is_static = Some(word == "static"),
                "inline" | "constexpr" => {}
                _ => break,
            }
            self.advance();
        }
        if modifiers.is_internal && self.eat("class") {
            return self.engine_class();
        }
        if class.is_some() && (self.is("~") || (Some(self.text()) == class && self.ahead(1).text == "(")) {
            let is_destructor = self.eat("~");
            let mut name = self.word("the class's name")?;
            if is_destructor {
                name.text = "~".into();
            }
            return self.function(modifiers, None, name.into());
        }
        if !self.is("const") && (!self.is_name(0) || matches!(self.ahead(1).text, "(" | "=" | "->")) {
            return Err(self.expected("a script, a function or a declaration"));
        }
        let type_name = self.type_name()?;
        if matches!(self.ahead(self.after_path(0)).text, "(" | "<") {
            let path = self.path("the function's name")?;
            return self.function(modifiers, Some(type_name), path);
        }
        let variables = self.variables(modifiers, type_name)?;
        if self.is("{") {
            return Err(self.expected("`(`, or the word `script` before the name"));
        }
        self.semicolon()?;
        Ok(Item::Variables(variables))
    }

    pub(super) fn variables(&mut self, modifiers: Modifiers, type_name: TypeName) -> Parse<Variables> {
        let mut declarators = Vec::new();
        while declarators.is_empty() || self.eat(",") {
            let (name, mut sizes) = (self.word("a name")?, Vec::new());
            while self.eat("[") {
                sizes.push(if self.is("]") { None } else { Some(self.expression()?) });
                self.expect("]")?;
            }
            declarators.push(Declarator { name, sizes, value: self.initial_value()? });
        }
        Ok(Variables { modifiers, type_name, declarators })
    }

    fn function(&mut self, modifiers: Modifiers, returns: Option<TypeName>, path: Path) -> Parse<Item> {
        let (mut templates, mut parameters, mut is_variadic) = (Vec::new(), Vec::new(), false);
        if self.eat("<") {
            while !self.eat(">") {
                templates.push(self.word("a name for a type")?);
                self.comma_before(">")?;
            }
        }
        self.expect("(")?;
        if self.is("void") && self.ahead(1).text == ")" {
            self.advance();
        }
        while !is_variadic && !self.is(")") {
            is_variadic = self.eat("...");
            parameters.push(self.parameter(is_variadic)?);
            self.comma_before(")")?;
        }
        self.expect(")")?;
        let mut fallback = None;
        if self.eat(":") {
            self.expect("default")?;
            fallback = Some(self.expression()?);
        }
        let body = if self.eat(";") { None } else { Some(self.block()?) };
        Ok(Item::Function(Function { modifiers, returns, path, templates, parameters, is_variadic, body, fallback }))
    }

    fn parameter(&mut self, is_variadic: bool) -> Parse<Parameter> {
        if is_variadic && self.is(")") {
            let name = Word { text: "untyped".into(), span: self.span() };
            let type_name = TypeName { is_const: false, path: name.clone().into(), dimensions: 1 };
            return Ok(Parameter { type_name, name, default: None });
        }
        let (mut type_name, name) = (self.type_name()?, self.word("the parameter's name")?);
        type_name.dimensions = type_name.dimensions.saturating_add(self.empty_brackets());
        Ok(Parameter { type_name, name, default: self.initial_value()? })
    }
}
