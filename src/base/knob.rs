#![allow(missing_docs)]
macro_rules! knob {
    ($name:literal, $default:expr) => {{
        static K: std::sync::LazyLock<usize> = std::sync::LazyLock::new(|| {
            std::env::var(concat!("K_", $name)).map_or($default, |it| it.parse().unwrap())
        });
        *K
    }};
}
pub(crate) use knob;
