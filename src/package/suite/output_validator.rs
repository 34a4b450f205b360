//! A problem's `output` and `accept` as a program that stands alone: the model as JSON, and a reader
//! of that in Python.

use serde_json::{Value, json};

use crate::input::limits::QUANTIFIERS;
use crate::input::model::{Demand, Expr, Item, Linear, Model, Network, Op, ScopeKind, VarKind};
use crate::judge::accept::Accept;

/// Unless the rules are not enough, or are a function's.
pub(super) fn program(accept: &Accept) -> Option<String> {
    let model = &accept.rules.acceptance.model;
    let layout = model.output.as_ref().filter(|_| accept.is_enough)?;
    let scopes = model.scopes.iter().map(|scope| {
        json!({
            "parent": scope.parent,
            "is_joined": scope.kind == ScopeKind::Joined,
            "is_counted_by_output": matches!(scope.last, Expr::Cell(var, _) if var > layout.selector),
            "first": expression(model, &scope.first),
            "last": expression(model, &scope.last),
            "body": items(model, &scope.body),
        })
    });
    let variables = model.vars.iter().map(|var| {
        json!({
            "name": var.name,
            "scope": var.scope,
            "is_symbol": var.kind == VarKind::Symbol,
            "unit": var.decimals.map_or(1, |it| it.unit()),
            "set": var.set,
        })
    });
    let forms = layout.forms.iter().map(|form| json!([form.scope, items(model, &form.expected)]));
    let rules = model.rules.iter().filter(|rule| !accept.has_dropped(rule));
    let rules = rules
        .filter_map(|rule| demand(model, &rule.demand).map(|it| json!([rule.text, it.0, it.1])));
    let described = json!({
        "scopes": Vec::from_iter(scopes),
        "variables": Vec::from_iter(variables),
        "words": Value::from_iter(model.words()),
        "cases": model.cases,
        "forms": Vec::from_iter(forms),
        "rules": Vec::from_iter(rules),
        "ignores_case": accept.ignores_case,
    });
    // A JSON string is one in Python too.
    let literal = Value::from(described.to_string()).to_string();
    Some(include_str!("output_validator.py").replacen("\"@MODEL@\"", &literal, 1))
}

fn items(model: &Model, items: &[Item]) -> Vec<Value> {
    let surplus = |scope| Linear::of(&model.count(scope)).constant as i64;
    let item = |item: &Item| match *item {
        Item::Value(var) => json!(["value", var]),
        Item::Literal(ref literal) => json!(["literal", literal]),
        Item::Spacing(_) => json!(["spacing"]),
        Item::EndOfLine => json!(["end"]),
        Item::Loop(scope) => json!(["loop", scope]),
        Item::Text { length, characters } => {
            json!(["text", length, characters, surplus(characters)])
        }
        Item::Uncounted { count, rows } => json!(["uncounted", count, rows, surplus(rows)]),
        Item::Choice { selector, ref variants } => json!(["choice", selector, variants]),
    };
    items.iter().map(item).collect()
}

/// With the scope in each of whose rows it must hold. An output has no steps.
fn demand(model: &Model, demand: &Demand) -> Option<(usize, Value)> {
    let each = |exprs: &[Expr]| Vec::from_iter(exprs.iter().map(|it| expression(model, it)));
    Some(match demand {
        Demand::Holds(claim) => {
            (claim.scope, json!(["claim", expression(model, &claim.test), each(&claim.guards)]))
        }
        Demand::Distinct(distinct) => {
            let members =
                Vec::from_iter(distinct.members.iter().map(|key| json!([key.scope, key.vars])));
            (distinct.group, json!(["distinct", members, distinct.across_only]))
        }
        Demand::Graph(graph) => {
            let [first, last] =
                [&graph.first_vertex, &graph.last_vertex].map(|it| expression(model, it));
            let rule = json!(["graph", format!("{:?}", graph.property), graph.ends, first, last]);
            (model.parent(model.scope_of(graph.ends[0])), rule)
        }
        Demand::Inclusion(it) => {
            (it.part.1.max(it.whole.1), json!([format!("{:?}", it.selection), it.part, it.whole]))
        }
        Demand::Steps(_) => return None,
    })
}

fn expression(model: &Model, expr: &Expr) -> Value {
    let parts = Vec::from_iter(expr.children().iter().map(|it| expression(model, it)));
    let tagged = |head: Value| {
        Value::from_iter(head.as_array().into_iter().flatten().chain(&parts).cloned())
    };
    let sweep = |head: Value| {
        let outer = Vec::from_iter(
            (0..QUANTIFIERS).filter(|letter| expr.outer_letters() >> letter & 1 == 1),
        );
        json!(["sweep", expr.home(model), outer, tagged(head)])
    };
    let identity = |op: Op| op.identity().map(|it| it as i64);
    match expr {
        Expr::Const(value) => json!(["constant", value.to_string()]),
        Expr::Cell(var, _) => json!(["cell", var, parts]),
        Expr::Index(scope) => json!(["index", scope]),
        Expr::Bound(letter) => json!(["letter", letter]),
        Expr::Binary(op, _) => tagged(json!([format!("{op:?}")])),
        Expr::Unary(function, _) => tagged(json!([format!("{function:?}")])),
        Expr::Fold(it, _) => {
            sweep(json!(["fold", format!("{:?}", it.op), identity(it.op), it.group, it.scope]))
        }
        Expr::Over(it, _) => {
            sweep(json!(["over", format!("{:?}", it.op), identity(it.op), it.letter]))
        }
        Expr::Path(it, _) => {
            let network = match it.network {
                Network::Grid => "grid",
                Network::Graph { is_directed: true } => "directed",
                Network::Graph { is_directed: false } => "undirected",
            };
            sweep(json!(["path", network, it.group, it.scope]))
        }
        Expr::Letter(_) | Expr::Ask(..) => Value::Null,
    }
}
