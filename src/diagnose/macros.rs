//! Lets a grammar that expands no macros read a loop such as `rep(i, n) total += a[i];`.

use std::collections::HashSet;

use crate::text::pattern;

/// The text with `if` in place of each macro that heads a statement. No byte moves.
pub(super) fn masked(text: &str) -> String {
    let definition = pattern(r"(?m)^\s*#\s*define\s+(\w\w+)\(");
    let names: HashSet<&str> =
        definition.captures_iter(text).filter_map(|it| Some(it.get(1)?.as_str())).collect();
    let mut masked = text.to_owned();
    for call in pattern(r"(\w+)\s*\(").captures_iter(text) {
        let (Some(whole), Some(name)) = (call.get(0), call.get(1)) else { continue };
        let line = text[..name.start()].rsplit('\n').next().unwrap_or_default();
        if names.contains(name.as_str())
            && !line.trim_start().starts_with('#')
            && heads_a_statement(&text[whole.end()..])
        {
            masked.replace_range(name.range(), &format!("{:1$}", "if", name.len()));
        }
    }
    masked
}

/// From after the opening bracket.
fn heads_a_statement(rest: &str) -> bool {
    let mut depth = 1;
    let closes = |it: char| {
        depth += i32::from(it == '(') - i32::from(it == ')');
        depth == 0
    };
    let Some((_, after)) = rest.split_once(closes) else { return false };
    let after = after.trim_start();
    after.starts_with(|it: char| it.is_alphabetic() || matches!(it, '{' | '_'))
        || ["++", "--", "//"].iter().any(|it| after.starts_with(it))
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_a_macro_before_a_statement_is_masked() {
        let head = "#define rep(i, n) for (int i = 0; i < n; i++)\n#define sz(a) a.size()\n";
        let masked =
            super::masked(&format!("{head}int f() {{ rep(i, sz(a)) rep(j, 2) {{ x = sz(a); }} }}"));
        assert_eq!(masked, format!("{head}int f() {{ if (i, sz(a)) if (j, 2) {{ x = sz(a); }} }}"));
    }
}
