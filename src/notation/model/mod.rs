//! The typed model of an input, from which everything else derives.
//!
//! An input is a tree of *scopes*. The root has one row; every other scope is a loop, with a run
//! of rows under each row of its parent. A variable has one value in each row of its scope. A
//! string is a loop of characters with a hidden length, and a query variant is a loop of no rows
//! or one, so that nothing downstream has to treat either apart.

mod claim;
mod decimals;
mod eval;
mod expr;
mod interval;
mod linear;
mod table;

use std::ops::Range;

pub(super) use claim::Claim;
pub(super) use decimals::Decimals;
pub(super) use expr::{Expr, Fold, Op};
pub(super) use interval::Interval;
pub(super) use linear::Linear;
pub(super) use table::{Place, Table};

pub(super) type ScopeId = usize;
pub(super) type VarId = usize;

pub(super) const ROOT: ScopeId = 0;

/// The code of the first word that is longer than a character.
const FIRST_WORD: i64 = char::MAX as i64 + 1;

#[derive(Debug, Default)]
pub(super) struct Model {
    /// Parents come before their children.
    pub(super) scopes: Vec<Scope>,
    /// In the order in which they are read.
    pub(super) vars: Vec<Var>,
    pub(super) rules: Vec<Rule>,
    words: Vec<String>,
}

#[derive(Debug)]
pub(super) struct Scope {
    pub(super) parent: ScopeId,
    pub(super) kind: ScopeKind,
    /// The index of a run's first row and of its last, as seen from the parent.
    pub(super) first: Expr,
    pub(super) last: Expr,
    pub(super) body: Vec<Item>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum ScopeKind {
    /// The root, and loops whose values are spaced.
    Spaced,
    /// One token, a character to a row.
    Joined,
    /// One form of a query.
    Variant,
}

#[derive(Debug)]
pub(super) enum Item {
    Value(VarId),
    Literal(String),
    EndOfLine,
    Loop(ScopeId),
    /// The loop of a string's characters, whose length nothing before it tells.
    Text {
        length: VarId,
        characters: ScopeId,
    },
    Choice {
        selector: VarId,
        variants: Vec<ScopeId>,
    },
}

#[derive(Debug)]
pub(super) struct Var {
    pub(super) name: String,
    pub(super) scope: ScopeId,
    pub(super) kind: VarKind,
    /// The only values it may take, in ascending order.
    pub(super) set: Option<Vec<i64>>,
    /// Of a number that has a decimal point.
    pub(super) decimals: Option<Decimals>,
    /// Where the format introduces it.
    pub(super) origin: (super::Part, Range<usize>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum VarKind {
    Integer,
    /// A character or a word, held as its code.
    Symbol,
    /// Of a string. Never written.
    Length,
    /// Which variant a query takes, from 0. Never written.
    Selector,
}

/// One constraint, with the line that states it.
#[derive(Debug)]
pub(super) struct Rule {
    pub(super) demand: Demand,
    pub(super) text: String,
    pub(super) span: Range<usize>,
}

#[derive(Debug)]
pub(super) enum Demand {
    Holds(Claim),
    Distinct(Distinct),
    Graph(Graph),
}

/// Under each row of `group`, no two rows of the `members` are equal.
#[derive(Clone, Debug)]
pub(super) struct Distinct {
    pub(super) group: ScopeId,
    pub(super) members: Vec<Key>,
    /// Whether rows of one member may repeat, so that only the members are kept apart.
    pub(super) across_only: bool,
}

/// What is compared of each row of `scope`. A variable that lies one loop deeper, as a string's
/// characters do, stands for its whole run.
#[derive(Clone, Debug)]
pub(super) struct Key {
    pub(super) scope: ScopeId,
    pub(super) vars: Vec<VarId>,
}

/// Each run of the scope of the `ends` lists the edges of a graph.
#[derive(Clone, Debug)]
pub(super) struct Graph {
    pub(super) ends: [VarId; 2],
    pub(super) first_vertex: Expr,
    pub(super) last_vertex: Expr,
    pub(super) property: Property,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Property {
    Tree,
    Simple,
    SimpleDirected,
    Connected,
    Acyclic,
    Loopless,
}

impl Property {
    /// Whether an edge rules out another like it, and whether it rules out its reverse.
    pub(super) fn forbids_repeats(self) -> (bool, bool) {
        match self {
            Self::Tree | Self::Simple => (true, true),
            Self::SimpleDirected => (true, false),
            Self::Acyclic => (false, true),
            Self::Connected | Self::Loopless => (false, false),
        }
    }
}

impl Model {
    pub(super) fn scope_of(&self, var: VarId) -> ScopeId {
        self.vars[var].scope
    }

    pub(super) fn parent(&self, scope: ScopeId) -> ScopeId {
        self.scopes[scope].parent
    }

    /// The scope `levels` above `scope`.
    pub(super) fn above(&self, scope: ScopeId, levels: usize) -> ScopeId {
        (0..levels).fold(scope, |scope, _| self.parent(scope))
    }

    /// Whether `inner` is `outer` or lies inside it.
    pub(super) fn encloses(&self, outer: ScopeId, mut inner: ScopeId) -> bool {
        while inner > outer {
            inner = self.parent(inner);
        }
        inner == outer
    }

    /// The loops from just inside `outer` down to `inner`.
    pub(super) fn loops_between(&self, outer: ScopeId, mut inner: ScopeId) -> Vec<ScopeId> {
        let mut loops = Vec::new();
        while inner > outer {
            loops.insert(0, inner);
            inner = self.parent(inner);
        }
        loops
    }

    pub(super) fn children(&self, scope: ScopeId) -> impl Iterator<Item = ScopeId> {
        (scope + 1..self.scopes.len()).filter(move |&child| self.parent(child) == scope)
    }

    pub(super) fn vars_in(&self, scope: ScopeId) -> impl Iterator<Item = VarId> {
        (0..self.vars.len()).filter(move |&var| self.scope_of(var) == scope)
    }

    /// The number of rows in a run of `scope`, as seen from its parent.
    pub(super) fn count(&self, scope: ScopeId) -> Expr {
        let Scope { first, last, .. } = &self.scopes[scope];
        Linear::between(first, last).plus(1).into_expr()
    }

    /// The tightest bound on `var` that rules state outright and that is the same all along a run.
    pub(super) fn stated_bound(&self, var: VarId, upper: bool) -> Option<Expr> {
        let scope = self.scope_of(var);
        let bounds = self.claims().flat_map(|(_, claim)| claim.pieces()).filter_map(|claim| {
            let [low, high] = claim.test.sides(Op::Le).filter(|_| claim.guards.is_empty())?;
            let mut slack = Linear::between(low, high);
            let (term, factor) = slack.take(|term| term.mentions(var))?;
            let bound = if upper { slack } else { slack.negated() }.into_expr();
            let is_it = term.is_var(var) && factor == if upper { -1 } else { 1 };
            (is_it && claim.scope == scope && !bound.varies_in(self, scope)).then_some(bound)
        });
        bounds.reduce(|a, b| match Linear::gap(&a, &b) {
            Some(gap) => {
                if (gap < 0) == upper {
                    b
                } else {
                    a
                }
            }
            None => a.with(if upper { Op::Min } else { Op::Max }, b),
        })
    }

    /// The code that stands for a character or a word.
    pub(super) fn intern(&mut self, word: &str) -> i64 {
        self.code(word).unwrap_or_else(|| {
            self.words.push(word.to_owned());
            FIRST_WORD + self.words.len() as i64 - 1
        })
    }

    pub(super) fn code(&self, word: &str) -> Option<i64> {
        let mut characters = word.chars();
        match (characters.next(), characters.next()) {
            (Some(only), None) => Some(only as i64),
            _ => self.words.iter().position(|known| known == word).map(|at| FIRST_WORD + at as i64),
        }
    }

    /// Appends a value of `var` as an input spells it.
    pub(super) fn spell(&self, var: VarId, value: i64, text: &mut String) {
        if let Some(decimals) = self.vars[var].decimals {
            decimals.spell(value, text);
        } else if self.vars[var].kind != VarKind::Symbol {
            text.push_str(itoa::Buffer::new().format(value));
        } else if let Some(character) = u32::try_from(value).ok().and_then(char::from_u32) {
            text.push(character);
        } else {
            text.extend(self.words.get((value - FIRST_WORD) as usize).map(String::as_str));
        }
    }

    /// The rules that are claims, each with its position among all the rules.
    pub(super) fn claims(&self) -> impl Iterator<Item = (usize, &Claim)> {
        self.rules.iter().enumerate().filter_map(|(at, rule)| match &rule.demand {
            Demand::Holds(claim) => Some((at, claim)),
            _ => None,
        })
    }

    pub(super) fn distincts(&self) -> impl Iterator<Item = &Distinct> {
        self.rules.iter().filter_map(|rule| match &rule.demand {
            Demand::Distinct(distinct) => Some(distinct),
            _ => None,
        })
    }

    pub(super) fn graphs(&self) -> impl Iterator<Item = &Graph> {
        self.rules.iter().filter_map(|rule| match &rule.demand {
            Demand::Graph(graph) => Some(graph),
            _ => None,
        })
    }
}
