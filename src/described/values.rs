//! A valid input's values, by the names that its description gives them.

use std::any::type_name;
use std::collections::HashSet;

use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::input::model::{Item, Model, Place, ScopeKind, Table, VarId, VarKind};
use crate::text::excerpt;

/// What a class's two lines are called.
const CALL_LINES: [&str; 2] = ["calls", "arguments"];

/// The values of one valid input.
pub struct Values<'a> {
    pub(super) model: &'a Model,
    pub(super) table: Table,
    /// In canonical form.
    pub(super) text: &'a str,
}

impl Values<'_> {
    /// All the values of a name, as any type that they fit.
    ///
    /// | In the description | Fits |
    /// |---|---|
    /// | A number `N` | Any integer type that holds it, and `f64` |
    /// | A string or word `S` | `String`, and `char` if it is one |
    /// | `A_i`, or any name in a repeated block | A `Vec` for each repetition around it |
    /// | A name that only some forms of a block have | `Option`, within those `Vec`s |
    /// | A block with several forms, `query` | A `Vec` of the number or word that marks each one's form |
    /// | A signature's parameter | What its JSON fits |
    /// | A class | `calls` and `arguments`, its two lines of JSON |
    ///
    /// # Panics
    /// If the description has no such name, or the values do not fit the type.
    #[track_caller]
    pub fn get<T: DeserializeOwned>(&self, name: &str) -> T {
        let Some(value) = self.named(name) else {
            let (name, known) = (excerpt(name, 40), self.names().join(", "));
            panic!("the description has no `{name}`; it has {known}");
        };
        match T::deserialize(&value) {
            Ok(typed) => typed,
            Err(why) if why.to_string().starts_with("invalid type: null") => {
                panic!("only some forms have `{name}`, so each of its values is an `Option`")
            }
            Err(why) => panic!("`{name}` does not fit {}: {why}", type_name::<T>()),
        }
    }

    fn names(&self) -> Vec<&str> {
        match &self.model.arguments {
            Some(arguments) if arguments.calls.is_some() => CALL_LINES.to_vec(),
            Some(arguments) => arguments.own.iter().map(|(name, _)| name.as_str()).collect(),
            None => {
                let names = self.model.vars.iter().map(|var| var.name.as_str());
                Vec::from_iter(indexmap::IndexSet::<&str>::from_iter(names))
            }
        }
    }

    fn named(&self, name: &str) -> Option<Value> {
        if self.model.arguments.is_some() {
            let line = self.names().iter().position(|&known| known == name)?;
            return serde_json::from_str(self.text.lines().nth(line)?).ok();
        }
        let vars = self.model.vars.iter().enumerate();
        let vars = vars.filter(|(_, var)| var.name == name && var.kind != VarKind::Length);
        let vars = Vec::from_iter(vars.map(|(id, _)| id));
        (!vars.is_empty()).then(|| self.under(Place::ROOT, &vars))
    }

    /// What a row has of `vars`. They are several only if forms of a block share their name.
    fn under(&self, place: Place, vars: &[VarId]) -> Value {
        let (model, table) = (self.model, &self.table);
        if let Some(&var) = vars.iter().find(|&&var| model.scope_of(var) == place.scope) {
            return self.single(var, table.columns[var][place.row]);
        }
        let within = |scope| {
            let var = *vars.iter().find(|&&var| model.encloses(scope, model.scope_of(var)))?;
            let mut rows =
                table.run(scope, place.row).map(|row| self.under(Place { scope, row }, vars));
            match model.scopes[scope].kind {
                ScopeKind::Variant => rows.next(),
                ScopeKind::Joined if model.vars[var].kind == VarKind::Symbol => {
                    Some(self.spelled(var, table.values(model, place, var)).into())
                }
                ScopeKind::Spaced | ScopeKind::Joined => Some(rows.collect()),
            }
        };
        model.children(place.scope).find_map(within).unwrap_or(Value::Null)
    }

    fn single(&self, var: VarId, value: i64) -> Value {
        match &self.model.vars[var] {
            it if it.kind == VarKind::Symbol => self.spelled(var, &[value]).into(),
            it if it.decimals.is_some() => self.spelled(var, &[value]).parse::<f64>().ok().into(),
            it if it.kind == VarKind::Selector => self.mark(var, value as usize),
            _ => value.into(),
        }
    }

    /// A form's first literal, or all of them where the first do not tell the forms apart.
    fn mark(&self, var: VarId, form: usize) -> Value {
        let scopes = &self.model.scopes;
        let variants = scopes[self.model.scope_of(var)].body.iter().flat_map(|item| match item {
            Item::Choice { selector, variants } if *selector == var => &variants[..],
            _ => &[],
        });
        let literals = |&variant: &usize| {
            Vec::from_iter(scopes[variant].body.iter().filter_map(|item| match item {
                Item::Literal(literal) => Some(literal.as_str()),
                _ => None,
            }))
        };
        let forms = Vec::from_iter(variants.map(literals));
        let are_apart =
            HashSet::<_>::from_iter(forms.iter().map(|it| it.first())).len() == forms.len();
        let length = if are_apart { 1 } else { usize::MAX };
        let marks = Vec::from_iter(forms.iter().map(|it| it[..length.min(it.len())].join(" ")));
        match Result::<Vec<i64>, _>::from_iter(marks.iter().map(|mark| mark.parse())) {
            Ok(numbers) => numbers[form].into(),
            Err(_) => marks[form].as_str().into(),
        }
    }

    fn spelled(&self, var: VarId, values: &[i64]) -> String {
        let mut text = String::with_capacity(values.len());
        values.iter().for_each(|&value| self.model.spell(var, value, &mut text));
        text
    }
}
