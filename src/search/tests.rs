//! The search against small made-up problems.
