//! What `import` makes of each model-written statement in `tests/statements`.
//!
//! After a change that is meant, `INSTA_UPDATE=always cargo test snapshots` writes them anew.

use crate::harness::{Desk, Trial, entries, file_name, in_project, quoted, trial};

pub fn trials() -> Vec<Trial> {
    let statements = entries(&in_project("tests/statements")).into_iter().filter(|it| it.is_file());
    let each = statements.map(|path| {
        trial(name!("{}", file_name(&path)), "", move |desk: &Desk| {
            desk.run(&format!("import {} p", quoted(&path))).exits(0);
            insta::with_settings!({ snapshot_path => "../statements/snapshots", prepend_module_to_snapshot => false, omit_expression => true }, {
                insta::assert_snapshot!(file_name(&path), desk.read("p/problem.toml"));
            });
        })
    });
    each.collect()
}
