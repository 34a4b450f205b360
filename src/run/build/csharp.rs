//! C#, built and run by Mono. It always runs fresh.

use std::fs;

use anyhow::Result;

use super::build_order::BuildOrder;
use crate::run::cache::BuildKey;
use crate::run::call::Call;
use crate::run::recipe::{Recipe, args};
use crate::run::source::SourceFile;

const ASSEMBLY: &str = "program.exe";
const HARNESS: &str = include_str!("../harnesses/Call.cs");
const NAMESPACES: &str =
    "Collections Collections.Generic Globalization Linq Numerics Text Text.RegularExpressions";
const NODES: [(&str, &str); 2] = [
    (
        "ListNode",
        "public class ListNode { public int val; public ListNode next;
            public ListNode(int val = 0, ListNode next = null) { this.val = val; this.next = next; } }",
    ),
    (
        "TreeNode",
        "public class TreeNode { public int val; public TreeNode left, right;
            public TreeNode(int val = 0, TreeNode left = null, TreeNode right = null) {
                this.val = val; this.left = left; this.right = right; } }",
    ),
];

pub(super) fn build(order: &BuildOrder<'_>) -> Result<Recipe> {
    let (mcs, mono, flags) = (order.compiler()?, order.runtime()?, order.flags(Vec::new()));
    let text =
        order.call.map_or(order.source.text.clone(), |call| with_prelude(order.source, call));
    let key = BuildKey::new(&mcs).with(&text).with(HARNESS).with_args(&flags);
    let artifact = order.build(key, ASSEMBLY, |folder| {
        let [copy, harness] = ["Main.cs", "Call.cs"].map(|name| folder.join(name));
        fs::write(&copy, text)?;
        let mut files = args![format!("-out:{}", folder.join(ASSEMBLY).display()), &copy];
        if order.call.is_some() {
            fs::write(&harness, HARNESS)?;
            files.extend(args!["-main:Banrye.Call", harness]);
        }
        order.compile(&mcs, [flags, files, order.companions()].concat(), &copy)
    })?;
    Ok(Recipe {
        executable: mono.into(),
        traced_as: Some("Main.cs".to_owned()),
        // With it, a stack trace has lines.
        entry: args!["--debug", artifact.folder.join(ASSEMBLY)],
        env: vec![super::tools::utf8_locale()],
        artifacts: vec![artifact],
        ..Recipe::default()
    })
}

/// The source with what LeetCode gives it unasked.
fn with_prelude(source: &SourceFile, call: &Call) -> String {
    let usings: String = NAMESPACES.split(' ').map(|it| format!("using System.{it}; ")).collect();
    let nodes = call.undefined(&NODES);
    format!("using System; {usings}\n#line 1\n{}\n{nodes}\n", source.text)
}
