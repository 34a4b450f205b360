//! Outputs that are judged by `output` and `accept`, or by a checker with no oracle.

use std::process::Command;

use crate::harness::{Desk, Trial};

pub fn trials() -> Vec<Trial> {
    trials![
        "py":
            a_construction_needs_no_oracle,
            each_test_case_has_a_form,
            another_form_is_held_to_its_own_rules,
            the_limits_of_a_rule_accuse_nobody,
            an_oracle_that_breaks_a_written_rule_is_an_error,
            an_imported_rule_that_the_oracle_breaks_is_dropped;
        "py slow":
            an_optimum_comes_with_its_witness,
            an_exported_validator_rules_as_banrye_does,
            a_function_has_rules_on_its_result,
            imported_rules_refute_and_prove_nothing,
            a_remainder_is_below_its_modulus,
            a_checker_judges_without_an_oracle;
    ]
}

const FIXED_POINTS: &str = "Find a permutation $p$ of length $n$ in which no element stays in its place.\n\n\
    ## Input\n\nThe only line contains an integer $n$ ($1 \\le n \\le 50$).\n\n\
    ## Output\n\nIf there is no such permutation, print -1. Otherwise print $n$ integers $p_1, p_2, \\ldots, p_n$ \
    ($1 \\le p_i \\le n$). If there are several answers, print any of them.\n\n\
    ```input1\n1\n```\n\n```output1\n-1\n```\n\n```input2\n3\n```\n\n```output2\n2 3 1\n```\n";

fn shifted(by: &str) -> String {
    format!("n = int(input())\nprint(*[(i + {by}) % n + 1 for i in range(n)] if n > 1 else [-1])")
}

fn example<'a>(desk: &'a Desk, name: &str) -> &'a Desk {
    desk.copy(format!("examples/outputs/{name}"), "p")
}

fn a_construction_needs_no_oracle(desk: &Desk) {
    let found = example(desk, "far-neighbours").search("check p p/wrong.py").refutation();
    assert_eq!(found["input"], "4\n");
    assert_eq!(found["reason"], "p_2 = 3, p_3 = 2, against |p_i - p_{i+1}| >= 2");
    let ran = desk.search("check p p/correct.py --cases 12");
    assert_eq!(ran.passed().json()["unchecked_cases"], 0);
}

fn an_optimum_comes_with_its_witness(desk: &Desk) {
    let ran = example(desk, "rising-run").search("check p p/wrong.py");
    ran.failed("wrong-answer", 4).says("against p_i < p_{i+1}");
    desk.search("check p p/correct.py --max-size 10").passed();
    desk.write("one.py", "print(1, 1)").search("check p one.py").says("k = 1, expected k = 2");
}

fn each_test_case_has_a_form(desk: &Desk) {
    example(desk, "exact-change").search("check p p/wrong.py").failed("wrong-answer", 4);
    desk.search("check p p/correct.py --max-size 30 --cases 100").passed();
}

fn a_checker_judges_without_an_oracle(desk: &Desk) {
    let checker = |more: &str| {
        format!(
            "import sys\nn, (a, b) = int(open(sys.argv[1]).read()), map(int, open(sys.argv[2]).read().split())\nassert a + b == n{more}"
        )
    };
    desk.write("problem.toml", "input = 'n'\nconstraints = '2 <= n <= 20'\nchecker = 'c.py'");
    desk.write("a.py", "n = int(input())\nprint(n // 2, n // 2)")
        .write("b.py", "print(1, int(input()) - 1)");
    for more in ["", "\nassert a == int(open(sys.argv[3]).read().split()[0])"] {
        assert_eq!(
            desk.write("c.py", checker(more)).search("check . a.py").refutation()["input"],
            "3\n"
        );
        let report = desk.search("check . b.py").passed().json();
        assert_eq!(report["unchecked_cases"] == 0, more.is_empty());
    }
}

fn an_oracle_that_breaks_a_written_rule_is_an_error(desk: &Desk) {
    let ran = example(desk, "far-neighbours").search("check p p/correct.py --oracle p/wrong.py");
    ran.refused("the answer of the oracle p/wrong.py is turned down");
}

fn imported_rules_refute_and_prove_nothing(desk: &Desk) {
    desk.write("s.md", FIXED_POINTS)
        .write("o.py", shifted("1"))
        .write("other.py", shifted("n - 1"));
    desk.write("twice.py", shifted("1 + (n > 4 and i == 0)")).run("import s.md p").exits(0);
    desk.search("check p twice.py --oracle o.py").exits(1).says("against permutation(p)");
    let ran = desk.run("check p other.py --oracle o.py --cases 60 --seed 1");
    ran.exits(3).says_all(&[
        "no element stays in its place",
        "add the missing rule to `accept` at p/problem.toml:",
    ]);
    let finished = desk
        .read("p/problem.toml")
        .replace("several-answers = true", "")
        .replace("# Add what", "p_i != i\n# ");
    desk.write("p/problem.toml", finished).search("check p other.py --oracle o.py").passed();
    desk.write("same.py", shifted("n")).search("check p same.py").exits(1).says("against p_i != i");
}

fn an_imported_rule_that_the_oracle_breaks_is_dropped(desk: &Desk) {
    let problem = "input = 'n'\nconstraints = '1 <= n <= 40'\noutput = 'x'\naccept = 'x <= n  # imported'\nseveral-answers = true";
    desk.write("problem.toml", problem).write("a.py", "print(int(input()) + 2)");
    desk.write("o.py", "n = int(input())\nprint(n + (n > 30))");
    desk.search("check . a.py --oracle o.py")
        .exits(3)
        .says("An imported rule on the output was dropped");
    desk.search("check . a.py").exits(3).says("No oracle has borne out");
}

fn a_remainder_is_below_its_modulus(desk: &Desk) {
    let statement = "How many subsets has a set of $n$ things?\n\n## Input\n\nThe only line contains an integer $n$ \
        ($1 \\le n \\le 40$).\n\n## Output\n\nPrint the count modulo $10^9 + 7$.\n\n```input1\n2\n```\n\n```output1\n4\n```\n";
    desk.write("s.md", statement).write("a.py", "print(2 ** int(input()))");
    desk.write("b.py", "print(pow(2, int(input()), 10**9 + 7))").write("c.py", "print(4)");
    assert_eq!(desk.search("check s.md a.py").exits(1).refutation()["input"], "30\n");
    desk.search("check s.md c.py --oracle b.py").exits(1);
    let other =
        statement.replace("the count modulo", "the number with the largest remainder modulo");
    desk.write("t.md", other).search("check t.md a.py").passed();
    desk.remove(".banrye")
        .search("check s.md b.py --oracle a.py")
        .exits(3)
        .says("The oracle's answer has");
}

fn a_function_has_rules_on_its_result(desk: &Desk) {
    let problem = "signature = 'top(nums: int[]) -> int[]'\nconstraints = '''\n1 <= nums.length <= 5\n1 <= nums[i] <= 3\n'''\n\
        accept = '''\nresult.length = 2\n0 <= result[0] < nums.length\nresult[1] = nums[result[0]]\nresult[1] = expected(result[1])\n'''";
    let top = |index: &str| format!("def top(nums):\n    i = {index}\n    return [i, nums[i]]");
    desk.write("problem.toml", problem)
        .write("o.py", top("nums.index(max(nums))"))
        .write("first.py", top("0"));
    desk.write("last.py", top("max(range(len(nums)), key=lambda i: (nums[i], i))"));
    desk.search("check . last.py --oracle o.py").passed();
    desk.search("check . first.py --oracle o.py")
        .exits(1)
        .says("against result[1] = expected(result[1])");
}

fn an_exported_validator_rules_as_banrye_does(desk: &Desk) {
    example(desk, "exact-change")
        .run("tests p --out k --format kattis --count 3 --cases 30 --seed 1")
        .never_says("still needs");
    assert!(desk.read("k/problem.yaml").contains("validation: custom"));
    desk.write("in", "2\n3 4\n1 3 2\n1 5\n1\n").write("ans", "YES\n2\n1 2\nNO\n");
    for (output, code) in [
        ("YES 2 2 1 NO", 42),
        ("YES 2 3 3 NO", 43),
        ("YES 1 2 NO", 43),
        ("NO NO", 43),
        ("YES 2 1 2 NO 1", 43),
        ("YES 2 1", 43),
    ] {
        let mut validator = Command::new("python3");
        validator
            .args(["k/output_validators/accept/validate.py", "in", "ans", "."])
            .current_dir(desk.path(""));
        let output = std::fs::File::open(desk.write("out", output).path("out")).unwrap();
        assert_eq!(
            validator.stdin(output).status().unwrap().code(),
            Some(code),
            "{}",
            desk.read("out")
        );
    }
}

fn another_form_is_held_to_its_own_rules(desk: &Desk) {
    let problem = "input = 'n'\nconstraints = '2 <= n <= 9'\noutput = ['0 0', 'l r']\n\
        accept = '1 <= l < r <= n  # imported'\nseveral-answers = true\noracle = 'o.py'";
    desk.write("problem.toml", problem).write("o.py", "print(0, 0)");
    desk.write("a.py", "print(1, 2)").search("check . a.py").exits(3);
    desk.write("a.py", "print(2, 2)").search("check . a.py").exits(1).says("against 1 <= l < r");
}

fn the_limits_of_a_rule_accuse_nobody(desk: &Desk) {
    let passes = |more: &str, program: &str| {
        desk.write("problem.toml", format!("input = 'n'\nconstraints = '1 <= n <= 20'\n{more}"));
        desk.write("a.py", program).search("check . a.py --cases 30").passed();
    };
    passes("output = 'x'\naccept = '''decimals(x) <= 9\nx >= 0'''", "print(int(input()) * 1e9)");
    passes("output = 's'\naccept = 's in [ab]'\nignore-case = true", "print('A')");
    // The answer file has a value, and the output its half.
    let checker =
        "import sys\nassert 2 * int(open(sys.argv[2]).read()) == int(open(sys.argv[3]).read())";
    desk.write("c.py", checker).write("1.in", "3\n").write("1.out", "6\n");
    passes("checker = 'c.py'", "print(input())");
}
