//! A valid input's values, by the names that its description gives them.

use std::any::type_name;

use anyhow::anyhow;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::api::Error;
use crate::input::model::{Model, Place, ScopeKind, Table, VarId, VarKind};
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
    /// | A block with several forms, `query` | `Vec<usize>`: which form each has, from 0 |
    /// | A signature's parameter | What its JSON fits |
    /// | A class | `calls` and `arguments`, its two lines of JSON |
    ///
    /// # Errors
    /// If the description has no such name, or the values do not fit the type.
    pub fn get<T: DeserializeOwned>(&self, name: &str) -> Result<T, Error> {
        let Some(value) = self.named(name) else {
            let (name, known) = (excerpt(name, 40), self.names().join(", "));
            return Err(Error(anyhow!("the description has no `{name}`; it has {known}")));
        };
        let misfit = |why| Error(anyhow!("`{name}` does not fit {}: {why}", type_name::<T>()));
        serde_json::from_value(value).map_err(misfit)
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
            _ => value.into(),
        }
    }

    fn spelled(&self, var: VarId, values: &[i64]) -> String {
        let mut text = String::with_capacity(values.len());
        values.iter().for_each(|&value| self.model.spell(var, value, &mut text));
        text
    }
}
