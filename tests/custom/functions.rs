//! Problems whose judge calls a function, or the methods of a class.

use crate::harness::{Desk, Trial, entries, file_name, in_project, trial};

/// Each example, the language of its wrong program, and the smallest size at which that fails.
const EXAMPLES: [(&str, &str, u64); 7] = [
    ("closest-keys", "py", 7),
    ("drop-zeros", "java", 3),
    ("equal-gaps", "cpp", 5),
    ("falling-sand", "js", 5),
    ("initials", "py", 1),
    ("low-stack", "cpp", 7),
    ("mean-score", "cpp", 5),
];

pub fn trials() -> Vec<Trial> {
    let mut trials = trials![
        "py":
            all_examples_are_listed,
            an_answer_of_another_type_is_wrong,
            a_file_without_the_function_gets_no_verdict,
            a_program_may_read_the_json_itself,
            an_input_without_the_promised_answer_is_skipped;
        "py cpp clang": clang_takes_over_where_gcc_falls_short;
        "py c": a_function_in_c_takes_lengths;
        "py slow":
            a_report_names_the_arguments_and_repeats,
            the_function_is_found_or_asked_for,
            a_checker_gets_json,
            a_function_takes_a_formats_values_by_name;
    ];
    trials.extend(trials_for_each![
        "py cpp java js ts rs go cs slow": every_type_comes_back_as_it_went_in;
        "py": a_class_takes_its_calls, a_failure_names_the_users_own_line;
        "cpp java js ts rs go cs slow": a_class_takes_its_calls, a_failure_names_the_users_own_line;
        "ts rs go cs slow": a_number_stands_for_a_node_and_an_argument_may_be_the_answer;
    ]);
    for (example, language, smallest) in EXAMPLES {
        let test = move |desk: &Desk| refutes(desk, example, language, smallest);
        let pace = if example == "initials" { "" } else { "slow" };
        trials.push(trial(name!("{example}"), &format!("py {language} {pace}"), test));
    }
    trials
}

fn all_examples_are_listed(_: &Desk) {
    let folders = entries(&in_project("examples/functions"));
    assert!(folders.iter().map(|folder| file_name(folder)).eq(EXAMPLES.map(|it| it.0)));
}

fn refutes(desk: &Desk, example: &str, language: &str, smallest: u64) {
    desk.copy(format!("examples/functions/{example}"), "e");
    let problem = if desk.path("e/statement.md").exists() { "e/statement.md" } else { "e" };
    let check = |program: &str| {
        desk.search(&format!(
            "check {problem} e/{program} --oracle e/brute.py --cases 1500 --max-size 40"
        ))
    };
    let found = check(&format!("wrong.{language}")).failed("wrong-answer", smallest).refutation();
    assert_eq!(found["unread"], serde_json::json!([]));
    check("brute.py").passed().never_says("warm host");
}

fn sums(desk: &Desk) -> &Desk {
    let problem = "signature = 'total(nums: int[], start: int) -> int'\noracle = 'right.py'
        constraints = '''\n1 <= nums.length <= 20\n0 <= nums[i], start <= 9\n'''";
    desk.write("p/problem.toml", problem).write("p/right.py", "def total(a, b): return sum(a) + b")
}

fn a_report_names_the_arguments_and_repeats(desk: &Desk) {
    sums(desk)
        .write("a.py", "class Solution:\n def add(self, nums, start): return max(nums) + start");
    let ran = desk.run("check p a.py --seed 1 --cases 300");
    ran.exits(1).says_all(&["\n[1,1]\n0\n", "nums = [1,1]", "start = 0"]);
    let found = desk.search("check p a.py").refutation();
    assert_eq!(found["arguments"], serde_json::json!(["nums", "start"]));
    desk.run(found["repeat"].as_str().unwrap().strip_prefix("banrye ").unwrap()).exits(1);
    desk.feed("solve p", "\u{FEFF}[1, 2]\r\n\r\n4").prints("7");
    desk.write("a.in", "[1,2]\n10").run("validate p a.in").exits(1).says("line 2");
}

fn an_answer_of_another_type_is_wrong(desk: &Desk) {
    sums(desk).write("a.py", "def total(a, b): return str(sum(a) + b)");
    desk.search("check p a.py").failed("wrong-answer", 3).says("is a string");
}

fn the_function_is_found_or_asked_for(desk: &Desk) {
    let right = "class Solution:\n def plus(self, a, b): return a + b\n def add(self, a, b): return self.plus(sum(a), b)\n";
    sums(desk).write("a.py", right).search("check p a.py").passed();
    desk.write("a.py", format!("{right} def other(self, a, b): return b"));
    desk.search("check p a.py").refused("--function").says("`add`, `other`");
    desk.search("check p a.py --function add").passed();
    desk.search("check p a.py --function other").failed("wrong-answer", 3).says("--function other");
    desk.write("b.py", format!("{right} def check(self, a, b): return self.add(a, b) > 0"));
    desk.search("check p b.py").refused("`add`, `check`");
    desk.search("check p a.py --function none").refused("`none`");
}

fn a_file_without_the_function_gets_no_verdict(desk: &Desk) {
    sums(desk).write("a.py", "print(0)").search("check p a.py").refused("has no function");
    desk.write("a.py", "def total(a): return 0").search("check p a.py").refused("does not take");
}

fn a_program_may_read_the_json_itself(desk: &Desk) {
    let program = "def add(a, b): return a + b\nprint(add(sum(eval(input())), int(input())))";
    sums(desk).write("a.py", program).search("check p a.py").passed();
}

fn a_function_takes_a_formats_values_by_name(desk: &Desk) {
    let problem = "input = '''\nn\nparts_1 ... parts_n\n'''\noracle = 'right.py'
        constraints = '''\n1 <= n <= 9\n0 <= parts_i <= 9\n'''";
    desk.write("p/problem.toml", problem)
        .write("p/right.py", "def solution(parts): return sorted(parts)");
    desk.write("a.py", "def solution(n, parts): return parts")
        .search("check p a.py")
        .failed("wrong-answer", 3);
    desk.write("a.py", "input(); print(*sorted(input().split()))").search("check p a.py").passed();
    desk.write("a.py", "def solution(a): return a").search("check p a.py").refused("n, parts");
}

fn an_input_without_the_promised_answer_is_skipped(desk: &Desk) {
    let problem = sums(desk).read("p/problem.toml") + "\nunread = ['An answer always exists']";
    desk.write("p/problem.toml", problem)
        .write("p/right.py", "def f(a, b):\n if b in a: return a.index(b)");
    desk.write("a.py", "def f(a, b): return a.index(b)")
        .search("check p a.py")
        .passed()
        .says("The oracle failed");
}

fn a_checker_gets_json(desk: &Desk) {
    let statement = "# One\n\nReturn any index of a largest value.\n\nExample 1:\n\nInput: nums = [1,3]\n\nOutput: 1\n\n\
        Constraints:\n\n- `1 <= nums.length <= 9`\n- `0 <= nums[i] <= 9`\n";
    assert_eq!(desk.feed("import - p --json", statement).exits(0).json()["kind"], "function");
    let checker =
        desk.read("p/checker.py").replace("output == answer", "nums[output] == nums[answer]");
    desk.write("c.py", checker).write("first.py", "def f(a): return a.index(max(a))");
    let check =
        |text| desk.write("a.py", text).search("check p a.py --oracle first.py --checker c.py");
    check("def f(a): return max(range(len(a)), key=lambda i: (a[i], i))").passed();
    check("def f(a): return len(a) - 1").failed("wrong-answer", 3);
}

fn clang_takes_over_where_gcc_falls_short(desk: &Desk) {
    let text = "class Solution { public: int total(vector<int>& a, int b) { int n = a.size(), t[n][n];
        auto last = [&] { return t[n - 1][n - 1]; }; t[n - 1][n - 1] = accumulate(a.begin(), a.end(), b); return last(); } };";
    sums(desk).write("a.cpp", text).search("check p a.cpp --cases 40").passed();
}

fn a_function_in_c_takes_lengths(desk: &Desk) {
    let text = "int total(int* a, int size, int b) { return size ? a[0] + total(a + 1, size - 1, b) : b; }";
    sums(desk).write("a.c", text).search("check p a.c").passed();
}

/// With `cat` for a judge, so that no harness is compared with another.
fn every_type_comes_back_as_it_went_in(desk: &Desk, language: &str) {
    let types = [
        (
            "long[][]",
            "1 <= x.length <= 3\n0 <= x[i].length <= 3\n-2^53 < x[i][j] < 2^53",
            "vector<vector<long long>>",
            "List<long[]>",
        ),
        ("string[]", "0 <= x.length, x[i].length <= 5\nx in [!-~ ]", "vector<string>", "String[]"),
        ("char[]", "1 <= x.length <= 5\nx in [!-~]", "vector<char>", "char[]"),
        ("double", "-10^6 <= x <= 10^6", "double", "double"),
        ("bool[]", "0 <= x.length <= 9", "vector<bool>", "List<Boolean>"),
        (
            "ListNode[]",
            "0 <= x.length, x[i].length <= 5\n-9 <= Node.val <= 9",
            "vector<ListNode*>",
            "ListNode[]",
        ),
        ("TreeNode", "0 <= x.length <= 30\n-9 <= Node.val <= 9", "TreeNode*", "TreeNode"),
    ];
    let declared = |at: usize| {
        let all = match language {
            "ts" => {
                "number[][];string[];string[];number;boolean[];Array<ListNode | null>;TreeNode | null"
            }
            "rs" => {
                "Vec<Vec<i64>>;Vec<String>;Vec<char>;f64;Vec<bool>;Vec<Option<Box<ListNode>>>;Option<Rc<RefCell<TreeNode>>>"
            }
            "go" => "[][]int64;[]string;[]byte;float64;[]bool;[]*ListNode;*TreeNode",
            _ => "IList<long[]>;string[];char[];double;IList<bool>;ListNode[];TreeNode",
        };
        all.split(';').nth(at).unwrap()
    };
    let method = |at: usize| match (language, types[at]) {
        ("ts", _) => format!("function f{at}(x: {0}): {0} {{ return x; }}\n", declared(at)),
        ("rs", _) => {
            format!("pub fn f{at}(x: {0}) -> {0} {{ println!(\"no\"); x }}\n", declared(at))
        }
        ("go", _) => {
            format!("func f{at}(x {0}) {0} {{ fmt.Println(0); return x }}\n", declared(at))
        }
        ("cs", _) => {
            format!("public {0} F{at}({0} x) {{ Console.Write(0); return x; }}\n", declared(at))
        }
        ("py", _) => format!(" def f{at}(self, x): return x\n"),
        ("js", _) => format!("var f{at} = (x) => x;\n"),
        ("cpp", (.., kind, _)) => format!("{kind} f{at}({kind} x) {{ return x; }}\n"),
        (_, (.., kind)) => format!("public {kind} f{at}({kind} x) {{ return x; }}\n"),
    };
    let methods: String = (0..types.len()).map(method).collect();
    let text = match language {
        "py" => format!("class Solution:\n{methods}"),
        "js" | "ts" | "go" => methods,
        "rs" => format!("impl Solution {{ {methods} }}"),
        _ => format!(
            "class Solution {{ {}{methods}}};",
            if language == "cpp" { "public: " } else { "" }
        ),
    };
    desk.write(&format!("a.{language}"), text).write("cat.py", "print(input())");
    for (at, (kind, constraints, ..)) in types.into_iter().enumerate() {
        let problem = format!(
            "signature = 'f{at}(x: {kind}) -> {kind}'\nconstraints = '''\n{constraints}\n'''"
        );
        desk.write("p/problem.toml", problem);
        desk.search(&format!("check p a.{language} --oracle cat.py --cases 60"))
            .passed()
            .never_says("warm host");
    }
}

fn a_class_takes_its_calls(desk: &Desk, language: &str) {
    let problem = "signature = '''\nLog(first: int[])\nadd(value: int)\nall() -> int[]\n'''
        constraints = '''\n1 <= calls, first.length <= 9\n0 <= first[i], value <= 9\n'''";
    let text = match language {
        "py" => {
            "class Log:\n def __init__(s, a): s.a = deque(a)\n def add(s, v): s.a.append(v)\n def all(s): return s.a"
        }
        "js" => {
            "var Log = function (a) { this.a = a; };\nLog.prototype.add = function (v) { return this.a.push(v); };\n\
            Log.prototype.all = function () { return this.a; };"
        }
        "cpp" => {
            "class Log { using Row = vector<int>; Row a; public: Log(Row& first) : a(first) {}\n\
            void add(int v) { a.push_back(v); } Row all() { return a; } };"
        }
        "ts" => {
            "enum Kind { Few, Many = Few + 2 }\nclass Log { constructor(private a: number[]) {}\n\
            add(v: number): void { this.a.push(v + Kind.Many - 2); } all(): number[] { return this.a; } }"
        }
        "rs" => {
            "struct Log { a: Vec<i32> }\nimpl Log { fn new(a: Vec<i32>) -> Self { Self { a } }\n\
            fn add(&mut self, v: i32) { self.a.push(v) } fn all(&self) -> Vec<i32> { self.a.clone() } }\nfn main() {}"
        }
        "go" => {
            "package leetcode\ntype Log struct{ a []int }\nfunc Constructor(a []int) Log { return Log{a} }\n\
            func (l *Log) Add(v int) { l.a = append(l.a, v) }\nfunc (l *Log) All() []int { return l.a }\nfunc main() {}"
        }
        "cs" => {
            "public class Log { List<int> a; public Log(int[] first) { a = first.ToList(); }\n\
            public void Add(int v) { a.Add(v); } public IList<int> All() { return a; } }"
        }
        _ => {
            "class Log { List<Integer> a = new ArrayList<>(); public Log(int[] first) { for (int v : first) add(v); }\n\
            public void add(int v) { a.add(v); } public List<Integer> all() { return a; } }"
        }
    };
    desk.write("p/problem.toml", problem).write(&format!("a.{language}"), text);
    desk.write("p/1.in", "[\"Log\",\"all\",\"add\",\"all\"]\n[[[1]],[],[2],[]]")
        .write("p/1.out", "[null,[1],null,[1,2]]");
    desk.search(&format!("check p a.{language} --cases 60")).passed();
}

fn a_failure_names_the_users_own_line(desk: &Desk, language: &str) {
    let (text, place) = match language {
        "py" => ("\ndef total(a, b):\n return a[99]", "a.py\\\", line 3"),
        "js" => ("\nfunction total(a, b) {\n return a[99].x; }", "a.js:3"),
        "cpp" => (
            "\nclass Solution { public: int total(vector<int>& a, int b) {\n return c; } };",
            "a.cpp:3",
        ),
        "ts" => ("\nfunction total(a: any[], b: number): number {\n return a[99].x; }", "a.ts:3"),
        "rs" => {
            ("\nimpl Solution { pub fn total(a: Vec<i32>, b: i32) -> i32 {\n a[99] } }", "a.rs:3")
        }
        "go" => ("\nfunc total(a []int, b int) int {\n return a[99] }", "a.go:3"),
        "cs" => (
            "\npublic class Solution { public int Total(int[] a, int b) {\n return a[99]; } }",
            "a.cs:3",
        ),
        _ => ("\nclass Solution { int total(int[] a, int b) {\n return a[99]; } }", ".java:3"),
    };
    let file = format!("a.{language}");
    sums(desk)
        .write(&file, text)
        .search(&format!("check p {file}"))
        .says(place)
        .never_says("_harness");
}

fn a_number_stands_for_a_node_and_an_argument_may_be_the_answer(desk: &Desk, language: &str) {
    let text = match language {
        "ts" => {
            "function leftOf(root: TreeNode, p: TreeNode): TreeNode | null { return p.left; }\n\
            function turn(a: number[]): void { a.reverse(); }"
        }
        "rs" => {
            "impl Solution {\n\
            pub fn left_of(root: Option<Rc<RefCell<TreeNode>>>, p: Option<Rc<RefCell<TreeNode>>>)\n\
            -> Option<Rc<RefCell<TreeNode>>> { p.unwrap().borrow().left.clone() }\n\
            pub fn turn(a: &mut Vec<i32>) { a.reverse() } }"
        }
        "go" => {
            "func leftOf(root, p *TreeNode) *TreeNode { return p.Left }\n\
            func turn(a []int) { sort.Sort(sort.Reverse(sort.IntSlice(a))) }"
        }
        _ => {
            "public class Solution { public TreeNode LeftOf(TreeNode root, TreeNode p) => p.left;\n\
            public void Turn(int[] a) { Array.Reverse(a); } }"
        }
    };
    desk.write(&format!("a.{language}"), text);
    for (signature, constraints, input, answer) in [
        (
            "leftOf(root: TreeNode, p: int) -> int",
            "1 <= root.length, Node.val, p <= 9",
            "[1,2,3,null,null,4]\n3",
            "4",
        ),
        ("turn(a: int[])", "1 <= a.length, a[i] <= 9", "[1,2,3]", "[3,2,1]"),
    ] {
        desk.write(
            "p/problem.toml",
            format!("signature = '{signature}'\nconstraints = '{constraints}'"),
        );
        let replay = format!("replay p/1.in --json --program a.{language}");
        desk.write("p/1.in", input).write("p/1.out", answer).run(&replay).passed();
        desk.write("p/1.out", answer.replace(['4', '1'], "5")).run(&replay).refutation();
    }
}
