//! Rules that an unread sentence may mean. They only narrow the search, so a wrong one can hide a
//! bug but accuses nobody.

use super::layout::Layout;

/// Words of a sentence, and the rules that they suggest: of the graph, or of each row `$`.
const GUESSES: [(&[&str], &[&str]); 7] = [
    (&["tree", "트리"], &["tree()"]),
    (
        &["connected", "reach", "path", "possible to", "연결", "경로", "갈 수", "이동할 수"],
        &["connected()"],
    ),
    (
        &[
            "simple",
            "loop",
            "multiple edges",
            "at most one",
            "more than one",
            "twice",
            "once",
            "중복",
            "한 번",
            "최대 한",
            "두 번",
        ],
        &["simple()"],
    ),
    (&["permutation", "exactly once", "순열", "한 번씩"], &["permutation($)"]),
    (
        &["distinct", "differ", "unique", "no two", "same", "다르", "다른", "중복"],
        &["distinct($$)", "distinct($)"],
    ),
    (
        &["increasing", "ascending", "sorted", "오름차", "증가", "정렬"],
        &["$_i < $_{i+1}", "$_i <= $_{i+1}"],
    ),
    (&["decreasing", "descending", "내림차", "감소"], &["$_i > $_{i+1}", "$_i >= $_{i+1}"]),
];

/// Groups of rules, of each of which the first that the samples meet is taken.
pub(super) fn suggested(sentence: &str, layout: &Layout, is_unread: bool) -> Vec<Vec<String>> {
    let sentence = sentence.to_lowercase();
    let rows: Vec<&str> = layout.seen.iter().filter(|it| it.is_row).map(|it| &*it.name).collect();
    let fitting =
        GUESSES.iter().filter(|(words, _)| words.iter().any(|word| sentence.contains(word)));
    let of_rows = |rules: &[&str]| -> Vec<Vec<String>> {
        let of_row = |at: usize| {
            let pair = rows[at..rows.len().min(at + 2)].join(", ");
            let rules = rules.iter().filter(|it| !it.contains("$$") || pair.contains(','));
            rules.map(|rule| rule.replace("$$", &pair).replace('$', rows[at])).collect()
        };
        if rules[0].contains('$') {
            (0..rows.len().min(3)).map(of_row).collect()
        } else {
            vec![vec![rules[0].to_owned()]]
        }
    };
    let fitting = fitting.filter(|(_, rules)| is_unread || rules[0] != "simple()");
    fitting.flat_map(|(_, rules)| of_rows(rules)).collect()
}

/// Whether a guess adds nothing to a line.
pub(super) fn follows_from(guess: &str, line: &str) -> bool {
    let is_about_all = ["different(", "pooled(", "distinct(", "permutation("]
        .iter()
        .any(|it| line.starts_with(it));
    let row = guess.split(['(', ',', ')']).nth(1).unwrap_or_default();
    let has_row = line.split(|it: char| !it.is_alphanumeric()).any(|it| it == row);
    line == guess
        || line == "tree()" && !guess.contains('_')
        || is_about_all
            && has_row
            && (guess.starts_with("distinct") || line.starts_with("permutation"))
}

/// `p_i < i`.
pub(super) fn is_about_parents(line: &str) -> bool {
    let line = line.replace(' ', "");
    line.ends_with("<i") || line.ends_with("<=i") || line.ends_with("<=i-1")
}
