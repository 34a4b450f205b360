//! What LeetCode gives a Java file unasked.

use crate::run::call::Call;
use crate::run::source::SourceFile;
use crate::text::pattern;

const PACKAGES: &str =
    "math util util.concurrent util.concurrent.atomic util.function util.regex util.stream";

const CLASSES: [(&str, &str); 3] = [
    (
        "ListNode",
        "class ListNode { int val; ListNode next; ListNode() {} ListNode(int val) { this.val = val; }
            ListNode(int val, ListNode next) { this.val = val; this.next = next; } }",
    ),
    (
        "TreeNode",
        "class TreeNode { int val; TreeNode left, right; TreeNode() {} TreeNode(int val) { this.val = val; }
            TreeNode(int val, TreeNode left, TreeNode right) { this.val = val; this.left = left; this.right = right; } }",
    ),
    (
        "Pair",
        "class Pair<K, V> extends AbstractMap.SimpleImmutableEntry<K, V> { Pair(K key, V value) { super(key, value); } }",
    ),
];

/// The source with the imports at `start`, on a line that is there, and the classes at its end.
pub(super) fn added_to(source: &SourceFile, start: usize, call: &Call) -> String {
    let imports: String = PACKAGES.split(' ').map(|it| format!("import java.{it}.*; ")).collect();
    let needed = CLASSES.iter().filter(|it| source.uses(it.0) && !call.defined.contains(&it.0));
    let classes: String = needed.flat_map(|it| ["\n", it.1]).collect();
    // The judge has JavaFX for its `Pair`, and ours takes that one's place.
    let text =
        pattern(r"import +javafx\.util\.(Pair|\*) *;|javafx\.util\.").replace_all(&source.text, "");
    let (package, rest) = text.split_at(start);
    format!("{package}{imports}{rest}{classes}\n")
}
