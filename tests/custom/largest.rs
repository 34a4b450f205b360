//! The problem that most tests use: print the largest of N numbers from 1 to 1000.

use crate::harness::Desk;

pub const RIGHT: &str = "input()\nprint(sorted(map(int, input().split()))[-1])\n";
/// It misses the last number once there are three.
pub const WRONG: &str =
    "input()\na = list(map(int, input().split()))\nprint(max(a[:-1] if len(a) > 2 else a))\n";

const NOTATION: &str =
    "input = '''\nN\nA_1 ... A_N\n'''\nconstraints = '''\n1 <= N <= 40\n1 <= A_i <= 1000\n'''";

impl Desk {
    /// Writes the problem as the folder `p`, beside `right.py` and `wrong.py`.
    pub fn folder(&self) -> &Self {
        self.copy("tests/custom/fixtures/largest", "p")
            .write("wrong.py", WRONG)
            .write("right.py", RIGHT)
    }

    /// The same in the notation, with some `more` keys.
    pub fn described(&self, more: &str) -> &Self {
        self.folder()
            .write("p/problem.toml", format!("{NOTATION}\noracle = 'correct.py'\n{more}\n"))
    }
}
