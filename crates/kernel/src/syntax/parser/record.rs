//! Structs, enums, and the blocks of HLSL and GLSL.

use std::rc::Rc;

use super::cursor::{Parsed, Parser};
use super::declaration::Specifiers;
use crate::arithmetic::BinaryOp;
use crate::syntax::ast::{
    CONVERSION, ExprKind, Infix, Item, Path, Stmt, StmtKind, Struct, TypeExpr, Variable,
};
use crate::syntax::grammar::{Qualifier, Qualifiers};
use crate::syntax::token::Name;

/// Each heir copies them, so a long line of heirs would take quadratic time.
const MOST_INHERITED: usize = 256;

impl Parser {
    /// `struct Name`, with or without its definition, which goes into `items`.
    pub(super) fn record(
        &mut self,
        specifiers: &Specifiers,
        items: &mut Vec<Item>,
    ) -> Parsed<TypeExpr> {
        let is_enum = self.peek(0) == "enum";
        let is_union = self.peek(0) == "union";
        self.position += 1;
        let start = self.span();
        let is_scoped = self.eat("class");
        let mut specifiers = Specifiers { is_union, ..specifiers.clone() };
        while self.attribute_group(&mut specifiers.attributes)? {}
        let is_unnamed =
            self.closer_of(self.position).is_some_and(|end| self.text_at(end + 1) == ";");
        if is_unnamed && !is_enum {
            return Err(self.unsupported(if is_union {
                "union { … };"
            } else {
                "struct { … };"
            }));
        }
        let name = self.name().unwrap_or_else(|_| format!("struct {}", self.new_id()).into());
        self.types.insert(name.clone());
        if is_enum {
            self.enumeration(&name, items)?;
            if is_scoped {
                self.scopes.push((name.clone(), self.span_from(start)));
            }
        } else if matches!(self.peek(0), "{" | ":" | "<") {
            if self.peek(0) == "<" {
                specifiers.specialises = self.template_arguments()?;
            }
            let inherited = self.inherited()?;
            let mut members =
                self.nested(|parser| parser.in_scope(|parser| parser.members(&name)))?;
            members.splice(..0, inherited);
            items.push(self.new_struct(name.clone(), &specifiers, members));
        }
        Ok(TypeExpr::Named(Path::plain(name)))
    }

    /// The fields and members of the struct after a `:`.
    fn inherited(&mut self) -> Parsed<Vec<Item>> {
        if !self.eat(":") {
            return Ok(Vec::new());
        }
        self.eat("public");
        let path = self.path(true)?;
        let is_small =
            |base: &&Rc<Struct>| base.fields.len() + base.members.len() <= MOST_INHERITED;
        match self.structs.get(path.last()).filter(is_small).filter(|base| base.template.is_empty())
        {
            Some(base) => Ok(base
                .fields
                .iter()
                .cloned()
                .map(Item::Variable)
                .chain(base.members.clone())
                .collect()),
            None => Err(self.unsupported(&format!(": {}", path.name))),
        }
    }

    pub(super) fn new_struct(
        &mut self,
        name: Name,
        specifiers: &Specifiers,
        all: Vec<Item>,
    ) -> Item {
        let mut fields = Vec::new();
        let mut members = Vec::new();
        for item in all {
            match item {
                Item::Variable(field) if !field.qualifiers.has(Qualifier::Static) => {
                    fields.push(field)
                }
                _ => members.push(item),
            }
        }
        let template = specifiers.template.clone();
        let aligned = specifiers.attributes.iter().find(|attribute| &*attribute.name == "aligned");
        let definition = Rc::new(Struct {
            name,
            template,
            specialises: specifiers.specialises.clone(),
            alignment: aligned.and_then(|attribute| attribute.arguments.first().cloned()),
            span: self.previous_span(),
            overlays: fields.split_off(if specifiers.is_union {
                fields.len().min(1)
            } else {
                fields.len()
            }),
            fields,
            members,
            id: self.new_id(),
        });
        self.structs.insert(definition.name.clone(), definition.clone());
        Item::Struct(definition)
    }

    fn members(&mut self, owner: &Name) -> Parsed<Vec<Item>> {
        self.expect("{")?;
        let mut members = Vec::new();
        while !self.eat("}") {
            if matches!(self.peek(0), "public" | "private" | "protected") && self.peek(1) == ":" {
                self.position += 2;
            } else if self.eat("static_assert") {
                self.skip_brackets()?;
            } else if !self.eat(";") {
                let specifiers = self.specifiers()?;
                let start = self.span();
                if self.peek(1) == "(" && self.eat(owner) {
                    members.extend(self.function(
                        specifiers,
                        TypeExpr::Auto,
                        owner.clone(),
                        start,
                    )?);
                } else if self.eat("operator") {
                    let ty = self.unnamed_type()?;
                    members.extend(self.function(specifiers, ty, CONVERSION.into(), start)?);
                } else {
                    members.extend(self.declaration(specifiers, false)?);
                }
            }
        }
        Ok(members)
    }

    /// A constructor's `x(1), y(2)`, as `(*this).x = {1}; (*this).y = {2};`.
    pub(super) fn member_initialisers(&mut self) -> Parsed<Vec<Stmt>> {
        let mut statements = Vec::new();
        loop {
            let start = self.span();
            let name = self.name()?;
            let closer = if self.eat("{") { "}" } else { self.expect("(").map(|()| ")")? };
            let values = ExprKind::List(self.separated(closer, Self::assignment)?);
            let value = Box::new(self.node(values, start));
            let this = Box::new(self.name_node("$self", start));
            let target = Box::new(self.node(ExprKind::Member(this, name), start));
            let assignment = self.node(ExprKind::Assign { op: None, target, value }, start);
            statements.push(Stmt { span: assignment.span, kind: StmtKind::Expr(assignment) });
            if !self.eat(",") {
                return Ok(statements);
            }
        }
    }

    /// The enum becomes an alias of an integer type, and its names become constants.
    fn enumeration(&mut self, name: &Name, items: &mut Vec<Item>) -> Parsed<()> {
        let mut ty = TypeExpr::Named(Path::plain("int".into()));
        if self.eat(":") {
            ty = self.base_type()?;
        }
        if !self.eat("{") {
            return Ok(());
        }
        items.push(Item::Alias(name.clone(), Rc::new(ty.clone())));
        let mut last_stated: Option<Name> = None;
        let mut distance = 0;
        while !self.eat("}") {
            let span = self.span();
            let name = self.name()?;
            let mut initial = self.node(ExprKind::Number(distance.to_string().into()), span);
            if self.eat("=") {
                initial = self.assignment()?;
                last_stated = Some(name.clone());
                distance = 0;
            } else if let Some(base) = &last_stated {
                let base = Box::new(self.name_node(base, span));
                let sum = ExprKind::Chain(base, vec![(Infix::Binary(BinaryOp::Add), initial)]);
                initial = self.node(sum, span);
            }
            distance += 1;
            items.push(Item::Variable(Rc::new(Variable {
                name,
                ty: ty.clone(),
                qualifiers: Qualifiers::default().with(Qualifier::Const).with(Qualifier::Static),
                attributes: Vec::new(),
                initial: Some(initial),
                span,
                id: self.new_id(),
            })));
            if !self.eat(",") {
                return self.expect("}");
            }
        }
        Ok(())
    }

    /// `cbuffer Name { … }` or `buffer Name { … } instance;`, from the name on. Without an instance,
    /// each member is a variable of its own.
    pub(super) fn interface_block(&mut self, specifiers: &Specifiers) -> Parsed<Vec<Item>> {
        let name = self.name()?;
        while !matches!(self.peek(0), "{" | ";" | "") {
            self.position += 1;
        }
        let mut members = self.members(&name)?;
        let has_instance = self.is_name_at(self.position) && matches!(self.peek(1), ";" | "[");
        if !has_instance {
            for member in &mut members {
                if let Item::Variable(variable) = member {
                    let variable = Rc::make_mut(variable);
                    variable.qualifiers = variable.qualifiers.union(specifiers.qualifiers);
                }
            }
            return Ok(members);
        }
        let mut qualifiers = specifiers.qualifiers;
        for member in &members {
            if matches!(member, Item::Variable(field) if field.qualifiers.has(Qualifier::Coherent))
            {
                qualifiers = qualifiers.with(Qualifier::Coherent);
            }
        }
        // Two blocks may share a name, and a struct may have it too.
        let type_name: Name = format!("{name} {}", self.new_id()).into();
        let definition = self.new_struct(type_name.clone(), specifiers, members);
        let span = self.span();
        let name = self.name()?;
        let ty = self.array_suffixes(TypeExpr::Named(Path::plain(type_name)))?;
        self.expect(";")?;
        let id = self.new_id();
        let instance =
            Variable { name, ty, qualifiers, attributes: Vec::new(), initial: None, span, id };
        Ok(vec![definition, Item::Variable(Rc::new(instance))])
    }
}
