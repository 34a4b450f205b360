//! The notation in which statements describe their input.
