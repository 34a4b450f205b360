//! The package, classes and methods of a Java file, read from its braces.

use crate::run::source::SourceFile;
use crate::text::pattern;

/// Anything up to the next space or punctuation, so that Korean names count.
const NAME: &str = r"[^\s(){}<>\[\];,.=@]+";

pub(super) struct Classes {
    /// With its final dot, or empty.
    pub(super) package: String,
    /// The top-level public class, whose name the file must have.
    pub(super) public_class: Option<String>,
    /// The name of each method's class, as the JVM spells it within the package, and its own.
    methods: Vec<(String, String)>,
}

impl Classes {
    pub(super) fn of(source: &SourceFile) -> Self {
        let package =
            pattern(r"(?m)^\s*(?:@file\S*\s*)?package\s+([^;\n]+)").captures(&source.code);
        let package = package.map(|parts| parts[1].split_whitespace().collect::<String>() + ".");
        let mut classes =
            Self { package: package.unwrap_or_default(), public_class: None, methods: Vec::new() };
        let class = pattern(&format!(r"(?:^|\s)(?:class|interface|enum|record)\s+({NAME})"));
        let method = pattern(&format!(r"({NAME})\s*\([^()]*\)[^()]*$"));
        // What each open brace belongs to: a class, or anything else.
        let mut scopes: Vec<Option<String>> = Vec::new();
        for piece in source.code.split_inclusive(['{', '}', ';']) {
            if piece.ends_with('}') {
                scopes.pop();
            } else if piece.ends_with('{') {
                let owners: Option<Vec<_>> = scopes.iter().cloned().collect();
                let name = owners.as_ref().and_then(|_| Some(class.captures(piece)?[1].to_owned()));
                if scopes.is_empty() && piece.split_whitespace().any(|word| word == "public") {
                    classes.public_class = classes.public_class.or(name.clone());
                }
                if let (Some(owners), None, Some(parts)) = (owners, &name, method.captures(piece)) {
                    classes.methods.push((owners.join("$"), parts[1].to_owned()));
                }
                scopes.push(name);
            }
        }
        classes
    }

    /// The full name of the class that has this method, or of the likeliest if several do.
    pub(super) fn class_with(&self, method: &str) -> Option<String> {
        let classes =
            self.methods.iter().filter(|(_, name)| name == method).map(|(class, _)| class);
        let class = classes.min_by_key(|&class| {
            let is_conventional = class.eq_ignore_ascii_case(method);
            (!is_conventional, Some(class) != self.public_class.as_ref(), class.contains('$'))
        })?;
        // A method outside any class, as newer Java allows, belongs to one named after the file.
        Some(format!("{}{}", self.package, if class.is_empty() { "Main" } else { class }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::run::language::Language;

    #[test]
    fn finds_classes_whatever_their_names() {
        let text = "package boj.실버3;\n// class Old { void main() {} }\n\
            class Pair<T> { int solution(int[] a) { if (a == null) { } return 0; } }\n\
            @SuppressWarnings({\"all\"}) public final class 풍선_터뜨리기 {\n\
            static class Solution { public int solution(int[] a) { return 1; } }\n\
            public static void main(String[] args) throws Exception { new Object() { void go() {} }; } }";
        let classes = Classes::of(&SourceFile::of_text(Language::Java, text));
        assert_eq!(classes.public_class.as_deref(), Some("풍선_터뜨리기"));
        assert_eq!(classes.class_with("main").unwrap(), "boj.실버3.풍선_터뜨리기");
        assert_eq!(classes.class_with("solution").unwrap(), "boj.실버3.Pair");
        assert_eq!(classes.class_with("go"), None);
    }
}
