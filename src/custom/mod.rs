//! Problems defined by files.
