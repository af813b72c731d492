//! The levels that come with Repop.

use repop_core::level::Level;

/// The files in `levels/`, in playing order.
const FILES: &[&str] = include!(concat!(env!("OUT_DIR"), "/levels.rs"));

pub(crate) fn levels() -> Vec<Level> {
    FILES.iter().map(|file| Level::from_json(file).expect("a test reads each one")).collect()
}
