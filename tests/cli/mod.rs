//! The commands on built-in problems.

mod inputs;
mod replay;
mod usage;
mod verify;

use crate::harness::Trial;

pub fn trials() -> Vec<Trial> {
    [inputs::trials(), replay::trials(), usage::trials(), verify::trials()]
        .into_iter()
        .flatten()
        .collect()
}
