//! People's programs through `banrye check`.

mod builds;
mod limits;
pub mod ring;
mod samples;
mod stopping;
mod warm;

use crate::harness::Trial;

pub fn trials() -> Vec<Trial> {
    [builds::trials(), limits::trials(), samples::trials(), stopping::trials(), warm::trials()]
        .into_iter()
        .flatten()
        .collect()
}
