//! Builds the scopes and variables of the model from a format.

use std::ops::Range;

use super::names::{Declared, Form, Names, tagged};
use super::types::{Type, Usage};
use crate::notation::diagnostic::{Diagnostic, Result};
use crate::notation::model::{
    Expr, Interval, Item, Model, Op, ROOT, Scope, ScopeId, ScopeKind, Var, VarId, VarKind,
};
use crate::notation::syntax::{Format, Glue, Node, NodeKind, Statement};
use crate::notation::{Description, Part, limits};

pub(super) fn build(
    description: &Description,
    format: &Format,
    statements: &[Statement],
) -> Result<(Model, Names, Vec<ScopeId>)> {
    let (model, names) = (Model::default(), Names::default());
    let unused = vec![true; description.blocks.len()];
    let mut builder = Builder {
        description,
        format,
        statements,
        model,
        names,
        unused,
        loosely_joined: Vec::new(),
    };
    builder.scope(ROOT, ScopeKind::Spaced, Expr::Const(1), Expr::Const(1));
    let site = Site {
        scope: ROOT,
        base: ROOT,
        part: Part::Input,
        loops: Vec::new(),
        depth: 0,
        in_row: false,
    };
    builder.nodes(&format.input, &site)?;
    if let Some(index) = builder.unused.iter().position(|&unused| unused) {
        let (name, variants) = &description.blocks[index];
        let help = format!(
            "use it in the input, as `{name}_1`, `:` and `{name}_T` on three lines, or remove it"
        );
        let error = Diagnostic::new(
            &(0..variants.first().map_or(0, |text| text.len())),
            format!("the block `{name}` is never used"),
            help,
        );
        return Err(error.within(Part::Block { index, variant: 0 }));
    }
    Ok((builder.model, builder.names, builder.loosely_joined))
}

/// Decides, once ranges are known, whether the numbers of each joined row can be single digits.
pub(crate) fn settle_spacing(
    model: &mut Model,
    loosely_joined: &[ScopeId],
    range: impl Fn(VarId) -> Interval,
) -> Result<()> {
    for (id, var) in model.vars.iter().enumerate() {
        let fits = match var.kind {
            VarKind::Integer => range(id).lo >= 0 && range(id).hi <= 9,
            _ => range(id).hi <= char::MAX as i128,
        };
        if fits || model.scopes[var.scope].kind != ScopeKind::Joined {
            continue;
        } else if !loosely_joined.contains(&var.scope) {
            let message = format!(
                "`{}` is written without spaces, but its values are not single characters",
                var.name
            );
            return Err(Diagnostic::new(&var.origin.1, message, "put spaces between them")
                .within(var.origin.0));
        }
        model.scopes[var.scope].kind = ScopeKind::Spaced;
    }
    Ok(())
}

struct Builder<'a> {
    description: &'a Description<'a>,
    format: &'a Format,
    statements: &'a [Statement],
    model: Model,
    names: Names,
    unused: Vec<bool>,
    loosely_joined: Vec<ScopeId>,
}

/// Where in the format a node stands.
#[derive(Clone)]
struct Site {
    scope: ScopeId,
    /// The scope of the innermost block.
    base: ScopeId,
    part: Part,
    /// The letter and the scope of each loop inside that block.
    loops: Vec<(usize, ScopeId)>,
    depth: usize,
    in_row: bool,
}

impl Site {
    fn refuse<T>(
        &self,
        span: &Range<usize>,
        message: impl AsRef<str>,
        help: impl AsRef<str>,
    ) -> Result<T> {
        Err(Diagnostic::new(span, message, help).within(self.part))
    }
}

impl Builder<'_> {
    fn scope(&mut self, parent: ScopeId, kind: ScopeKind, first: Expr, last: Expr) -> ScopeId {
        self.model.scopes.push(Scope { parent, kind, first, last, body: Vec::new() });
        self.model.scopes.len() - 1
    }

    fn var(
        &mut self,
        name: &str,
        scope: ScopeId,
        kind: VarKind,
        node: &Node,
        site: &Site,
    ) -> VarId {
        let origin = (site.part, node.span.clone());
        self.model.vars.push(Var { name: name.to_owned(), scope, kind, set: None, origin });
        self.model.vars.len() - 1
    }

    fn add(&mut self, site: &Site, item: Item) {
        self.model.scopes[site.scope].body.push(item);
    }

    fn nodes(&mut self, nodes: &[Node], site: &Site) -> Result<()> {
        for node in nodes {
            if site.depth > limits::LOOP_DEPTH {
                let message =
                    format!("loops and blocks are nested more than {} deep", limits::LOOP_DEPTH);
                return site.refuse(&node.span, message, "a block cannot contain itself");
            } else if self.model.vars.len().max(self.model.scopes.len()) > limits::NAMES {
                let message = format!("the format has more than {} names or loops", limits::NAMES);
                return site.refuse(&node.span, message, "write long rows as `A_1 ... A_N`");
            }
            match &node.kind {
                NodeKind::Line => self.line(node, site)?,
                &NodeKind::Loop(letter) => self.repeat(node, letter, site)?,
                &NodeKind::Name(word) => self.name(node, word, site)?,
                NodeKind::Literal(text) => self.add(site, Item::Literal(text.clone())),
                NodeKind::Ellipsis => {}
            }
        }
        Ok(())
    }

    fn block_of(&self, node: &Node) -> Option<usize> {
        let NodeKind::Name(word) = node.kind else { return None };
        self.description
            .blocks
            .iter()
            .position(|(name, _)| name.eq_ignore_ascii_case(&self.format.words[word]))
    }

    fn line(&mut self, line: &Node, site: &Site) -> Result<()> {
        if let [only] = &line.children[..]
            && let Some(block) = self.block_of(only)
        {
            return self.block(only, block, site);
        }
        let touches =
            |node: &&Node| node.glue == Glue::Joined && !matches!(node.kind, NodeKind::Loop(_));
        if let Some(node) = line.children.iter().find(touches) {
            let help = "put a space before it, or give the whole token one name and an alphabet";
            return site.refuse(&node.span, "this touches the value before it", help);
        }
        self.nodes(&line.children, site)?;
        self.add(site, Item::EndOfLine);
        Ok(())
    }

    fn block(&mut self, node: &Node, index: usize, site: &Site) -> Result<()> {
        self.unused[index] = false;
        let inside = |variant, scope| {
            let part = Part::Block { index, variant };
            Site {
                scope,
                base: scope,
                part,
                loops: Vec::new(),
                depth: site.depth + 1,
                in_row: false,
            }
        };
        let forms = &self.format.blocks[index];
        match &forms[..] {
            [] => {
                return site.refuse(&node.span, "this block has no forms", "give it at least one");
            }
            [only] => return self.nodes(only, &inside(0, site.scope)),
            _ => {}
        }
        let selector =
            self.var(self.description.blocks[index].0, site.scope, VarKind::Selector, node, site);
        self.model.vars[selector].set = Some((0..forms.len() as i64).collect());
        let mut variants: Vec<ScopeId> = Vec::new();
        for (at, form) in forms.iter().enumerate() {
            let chosen = Expr::var(selector).with(Op::Eq, Expr::Const(at as i128));
            let variant = self.scope(site.scope, ScopeKind::Variant, Expr::Const(1), chosen);
            self.nodes(form, &inside(at, variant))?;
            if variants.iter().any(|&earlier| !self.told_apart(earlier, variant)) {
                let help =
                    "start each form with a number or a quoted word of its own: `1 x` and `2 l r`";
                return inside(at, variant).refuse(
                    &form[0].span,
                    "nothing tells this form from an earlier one",
                    help,
                );
            }
            variants.push(variant);
        }
        self.add(site, Item::Choice { selector, variants });
        Ok(())
    }

    fn told_apart(&self, a: ScopeId, b: ScopeId) -> bool {
        let [a, b] = [a, b].map(|variant| {
            let is_one_token = |item: &&Item| {
                matches!(item, Item::Literal(_) | Item::Value(_) | Item::Text { .. })
            };
            self.model.scopes[variant].body.iter().take_while(is_one_token)
        });
        a.zip(b).any(|pair| matches!(pair, (Item::Literal(a), Item::Literal(b)) if a != b))
    }

    fn repeat(&mut self, node: &Node, letter: usize, site: &Site) -> Result<()> {
        let [first, last] = [0, 1].map(|end| self.index(&node.indices[end], node, site));
        let is_joined = match (&node.children[..], node.glue) {
            (_, Glue::Spaced) => false,
            ([Node { kind: NodeKind::Name(word), .. }], glue) => {
                let usage = Usage::of(&self.format.words[*word], self.statements);
                glue == Glue::Joined || !usage.measures_each(site.loops.len() + 1)
            }
            (_, Glue::Loose) => false,
            _ => {
                return site.refuse(
                    &node.span,
                    "only one name can repeat without spaces",
                    "put spaces between them",
                );
            }
        };
        let kind = if is_joined { ScopeKind::Joined } else { ScopeKind::Spaced };
        let scope = self.scope(site.scope, kind, first?, last?);
        self.loosely_joined.extend((node.glue == Glue::Loose).then_some(scope));
        self.add(site, Item::Loop(scope));
        let in_row = node.children.iter().any(|child| matches!(child.kind, NodeKind::Name(_)));
        let mut inside = Site { scope, depth: site.depth + 1, in_row, ..site.clone() };
        inside.loops.push((letter, scope));
        self.nodes(&node.children, &inside)
    }

    /// A name with the subscripts that are part of it, and the others.
    fn split_tags<'e>(
        &self,
        word: usize,
        subscripts: &'e [Expr],
        site: &Site,
    ) -> (String, Vec<&'e Expr>) {
        let tag = |subscript: &Expr| match subscript {
            Expr::Const(number) => Some(number.to_string()),
            Expr::Cell(word, none) if none.is_empty() => Some(self.format.words[*word].clone()),
            _ => None,
        };
        // Inside a block, `x_i` is `x`.
        let kept = subscripts.iter().filter(|&subscript| {
            site.part == Part::Input
                || !matches!(tag(subscript).as_deref(), Some("i" | "t" | "q" | "j" | "k"))
                || self.names.declared.iter().any(|declared| {
                    Some(&declared.name) == tag(subscript).as_ref() && declared.name != "i"
                })
        });
        let kept: Vec<_> = kept.collect();
        let name = &self.format.words[word];
        match kept.iter().map(|subscript| tag(subscript)).collect::<Option<Vec<_>>>() {
            Some(tags) => (tagged(name, &tags), Vec::new()),
            None => (name.clone(), kept),
        }
    }

    fn name(&mut self, node: &Node, word: usize, site: &Site) -> Result<()> {
        let (name, subscripts) = self.split_tags(word, &node.indices, site);
        if self.block_of(node).is_some() {
            return site.refuse(
                &node.span,
                "a block stands on a line of its own",
                "move it to one",
            );
        } else if !subscripts
            .iter()
            .copied()
            .cloned()
            .eq(site.loops.iter().map(|own| Expr::Letter(own.0)))
        {
            let help = "give it one subscript for each `...` or `:` that it stands in, the line's \
                first: `A_{1,1} ... A_{1,W}`; a line of its own names needs `:` between the first and the last";
            return site.refuse(
                &node.span,
                format!("the subscripts of `{name}` do not follow its place"),
                help,
            );
        }
        let stem = &self.format.words[word];
        let clashes = |other: &Declared| {
            let is_element = |array: &str, arity: usize, single: &str| {
                arity > 0 && single.starts_with(&format!("{array}_"))
            };
            other.base == site.base
                && (other.name == name
                    || is_element(&other.name, other.arity, &name)
                    || is_element(&name, subscripts.len(), &other.name))
        };
        if self.names.declared.iter().any(clashes) {
            let help = "give each value a name of its own, and write a row as `A_1 A_2 ... A_N`; if \
                this was copied from a rendered page, copy the TeX source instead";
            return site.refuse(&node.span, format!("`{stem}` is already in the format"), help);
        }
        let (usage, mut arity) = (Usage::of(stem, self.statements), site.loops.len());
        let is_joined = self.model.scopes[site.scope].kind == ScopeKind::Joined;
        let (var, form) = match if is_joined {
            usage.joined()
        } else {
            usage.spaced(arity, site.base != ROOT)
        } {
            Type::Text => {
                let length = self.var(&name, site.scope, VarKind::Length, node, site);
                let characters =
                    self.scope(site.scope, ScopeKind::Joined, Expr::Const(1), Expr::var(length));
                let var = self.var(&name, characters, VarKind::Symbol, node, site);
                self.model.scopes[characters].body.push(Item::Value(var));
                self.add(site, Item::Text { length, characters });
                (var, Form::Text { length })
            }
            other => {
                let kind = if other == Type::Symbol { VarKind::Symbol } else { VarKind::Integer };
                let var = self.var(&name, site.scope, kind, node, site);
                self.add(site, Item::Value(var));
                arity -= usize::from(is_joined);
                (var, if is_joined { Form::Joined } else { Form::Single })
            }
        };
        let in_row = site.in_row && !is_joined;
        self.names.declared.push(Declared { name, var, form, arity, base: site.base, in_row });
        Ok(())
    }

    /// An end of a loop, in the values that come before it.
    fn index(&self, index: &Expr, node: &Node, site: &Site) -> Result<Expr> {
        let resolved = match index {
            Expr::Letter(letter) => site
                .loops
                .iter()
                .find(|own| own.0 == *letter)
                .map_or(Expr::Const(0), |own| Expr::Index(own.1)),
            Expr::Binary(op, sides) => {
                self.index(&sides[0], node, site)?.with(*op, self.index(&sides[1], node, site)?)
            }
            Expr::Cell(word, subscripts) => self.count(*word, subscripts, node, site)?,
            other => other.clone(),
        };
        Ok(resolved.localised(&self.model, site.scope))
    }

    fn count(&self, word: usize, subscripts: &[Expr], node: &Node, site: &Site) -> Result<Expr> {
        let stem = &self.format.words[word];
        let (name, kept) = self.split_tags(word, subscripts, site);
        let find = |name: &str, arity: usize| {
            let is_it = |declared: &&Declared| declared.name == name && declared.arity == arity;
            self.names
                .declared
                .iter()
                .filter(is_it)
                .rfind(|declared| self.model.encloses(declared.base, site.scope))
        };
        let found = find(&name, kept.len()).map(|declared| (declared, kept));
        let found =
            found.or_else(|| Some((find(stem, subscripts.len())?, subscripts.iter().collect())));
        let var = found.as_ref().and_then(|(declared, _)| match declared.form {
            Form::Text { length } => Some(length),
            Form::Single => {
                Some(declared.var).filter(|&var| self.model.vars[var].kind == VarKind::Integer)
            }
            Form::Joined => None,
        });
        let (Some(var), Some((_, subscripts))) = (var, found) else {
            let help = format!(
                "the input must give the number `{stem}` before this; if it is always the same, write that number here"
            );
            return site.refuse(&node.span, format!("`{stem}` is not known at this point"), help);
        };
        let subscripts = subscripts.into_iter().map(|subscript| self.index(subscript, node, site));
        Ok(Expr::Cell(var, subscripts.collect::<Result<_>>()?))
    }
}
