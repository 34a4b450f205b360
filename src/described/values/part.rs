//! What some names come to in one row of an input: a value, a string, a list or a record.

use std::ops::Range;

use serde_json::Value;

use super::Values;
use crate::input::model::{Item, Place, ROOT, ScopeId, ScopeKind, VarId, VarKind};
use crate::text::excerpt;

/// What a class's two lines are called.
const CALL_LINES: [&str; 2] = ["calls", "arguments"];

/// The variables of a name. They are several only if forms of a block share it.
pub(super) type Name = Vec<VarId>;

pub(super) enum Source {
    Names(Vec<Name>),
    /// A function's argument.
    Json(Value),
}

#[derive(Clone)]
pub(super) enum Part<'a> {
    /// A name that this form does not have.
    Missing,
    Integer(i64),
    Real(f64),
    Character(char),
    Text(String),
    Rows(&'a Values<'a>, ScopeId, Range<usize>, &'a [Name]),
    Record(&'a Values<'a>, Place, &'a [Name]),
    /// A row of a block with several forms, and its selector.
    Form(&'a Values<'a>, Place, VarId),
    Json(&'a Value),
}

impl Source {
    pub(super) fn part<'a>(&'a self, values: &'a Values) -> Part<'a> {
        match self {
            Self::Names(names) => values.part(Place::ROOT, names),
            Self::Json(json) => Part::of_json(json),
        }
    }
}

impl<'a> Part<'a> {
    pub(super) fn of_json(json: &'a Value) -> Self {
        match json {
            Value::Null => Self::Missing,
            Value::String(text) => Self::Text(text.clone()),
            _ => Self::Json(json),
        }
    }
}

impl<'a> Values<'a> {
    /// Of one name, or of several with spaces between.
    pub(super) fn named(&self, names: &str) -> Result<Source, String> {
        let source = match self.model.arguments {
            Some(_) => self.argument(names).map(Source::Json),
            None => Option::from_iter(names.split(' ').map(|it| self.name(ROOT, it, str::eq)))
                .map(Source::Names),
        };
        source.ok_or_else(|| {
            let (name, known) = (excerpt(names, 40), self.names().join(", "));
            format!("the description has no `{name}`; it has {known}")
        })
    }

    fn argument(&self, name: &str) -> Option<Value> {
        let line = self.names().iter().position(|&known| known == name)?;
        serde_json::from_str(self.text.lines().nth(line)?).ok()
    }

    pub(super) fn names(&self) -> Vec<&'a str> {
        match &self.model.arguments {
            Some(arguments) if arguments.calls.is_some() => CALL_LINES.to_vec(),
            Some(arguments) => arguments.own.iter().map(|(name, _)| name.as_str()).collect(),
            None => self.names_in(ROOT),
        }
    }

    /// In the order in which they are read.
    pub(super) fn names_in(&self, scope: ScopeId) -> Vec<&'a str> {
        let model = self.model;
        let vars = model.vars.iter().filter(|var| model.encloses(scope, var.scope));
        Vec::from_iter(indexmap::IndexSet::<&str>::from_iter(vars.map(|var| var.name.as_str())))
    }

    pub(super) fn name(
        &self,
        scope: ScopeId,
        name: &str,
        is_same: fn(&str, &str) -> bool,
    ) -> Option<Name> {
        let is_it = |&var: &VarId| {
            let var = &self.model.vars[var];
            is_same(&var.name, name)
                && var.kind != VarKind::Length
                && self.model.encloses(scope, var.scope)
        };
        Some(Vec::from_iter((0..self.model.vars.len()).filter(is_it))).filter(|it| !it.is_empty())
    }

    /// A struct's field, which Rust wants in lower case.
    pub(super) fn field(&self, scope: ScopeId, field: &str) -> Option<Vec<Name>> {
        let name = |name| {
            self.name(scope, name, str::eq)
                .or_else(|| self.name(scope, name, str::eq_ignore_ascii_case))
        };
        field.split(' ').map(name).collect()
    }

    pub(super) fn part(&'a self, place: Place, names: &'a [Name]) -> Part<'a> {
        let (model, table) = (self.model, self.table);
        let lies_in = |scope, name: &Name| {
            name.iter().copied().find(|&var| model.encloses(scope, model.scope_of(var)))
        };
        let [name] = names else {
            let has_all = |&scope: &ScopeId| {
                model.scopes[scope].kind == ScopeKind::Spaced
                    && names.iter().all(|name| lies_in(scope, name).is_some())
            };
            return match model.children(place.scope).find(has_all) {
                Some(scope) => Part::Rows(self, scope, table.run(scope, place.row), names),
                None => Part::Record(self, place, names),
            };
        };
        if let Some(&var) = name.iter().find(|&&var| model.scope_of(var) == place.scope) {
            return self.cell(place, var);
        }
        let within = |scope| {
            let (var, mut rows) = (lies_in(scope, name)?, table.run(scope, place.row));
            match model.scopes[scope].kind {
                ScopeKind::Variant => rows.next().map(|row| self.part(Place { scope, row }, names)),
                ScopeKind::Joined if model.vars[var].kind == VarKind::Symbol => {
                    Some(Part::Text(self.spelled(var, table.values(model, place, var))))
                }
                ScopeKind::Spaced | ScopeKind::Joined => Some(Part::Rows(self, scope, rows, names)),
            }
        };
        model.children(place.scope).find_map(within).unwrap_or(Part::Missing)
    }

    fn cell(&'a self, place: Place, var: VarId) -> Part<'a> {
        let (declared, value) = (&self.model.vars[var], self.table.columns[var][place.row]);
        match (declared.kind, declared.decimals) {
            (VarKind::Symbol, _) => Part::Text(self.spelled(var, &[value])),
            (VarKind::Selector, _) => Part::Form(self, place, var),
            (_, Some(_)) => self.spelled(var, &[value]).parse().map_or(Part::Missing, Part::Real),
            _ => Part::Integer(value),
        }
    }

    /// The scopes of the forms that a selector chooses among.
    pub(super) fn forms(&self, selector: VarId) -> &'a [ScopeId] {
        let body = &self.model.scopes[self.model.scope_of(selector)].body;
        let forms = body.iter().find_map(|item| match item {
            Item::Choice { selector: own, variants } if *own == selector => Some(&variants[..]),
            _ => None,
        });
        forms.unwrap_or_default()
    }

    /// A form's first literal, or all of them where the first do not tell the forms apart.
    pub(super) fn mark(&self, selector: VarId, form: ScopeId) -> String {
        let literals = |form: ScopeId| {
            self.model.scopes[form].body.iter().filter_map(|item| match item {
                Item::Literal(literal) => Some(literal.as_str()),
                _ => None,
            })
        };
        let (forms, first) = (self.forms(selector), |form| literals(form).next());
        let are_apart =
            (1..forms.len()).all(|at| forms[..at].iter().all(|&it| first(it) != first(forms[at])));
        match are_apart {
            true => first(form).unwrap_or_default().to_owned(),
            false => Vec::from_iter(literals(form)).join(" "),
        }
    }

    fn spelled(&self, var: VarId, values: &[i64]) -> String {
        let mut text = String::with_capacity(values.len());
        values.iter().for_each(|&value| self.model.spell(var, value, &mut text));
        text
    }
}
