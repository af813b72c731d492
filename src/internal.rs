//! What the binary, the tests, the benchmarks and the fuzz targets need. None of it is promised.

pub use crate::cli::{open_window, run};
pub mod contests;
pub mod games;
pub mod search;
pub use crate::formats::fuzz;
