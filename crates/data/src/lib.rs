//! What the user makes and keeps: designs, contests, the library and the data folder.
//!
//! This crate is a part of Repop, and promises nothing: programs should use the `repop` crate.

pub mod contest;
pub mod design;
pub mod files;
pub mod inputs;
pub mod library;
pub mod random;
pub mod store;
