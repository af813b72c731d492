//! The editor without a screen: a draft, edits as events, checks and generators.

pub(crate) mod generate;
pub(crate) mod problems;

mod check;
mod draft;
mod fields;
mod patch;
mod position;
mod selection;
mod sheet;
mod tools;

pub(crate) use check::{Findings, Verdict, check};
pub(crate) use draft::{Change, Design, Edit, Refusal};
pub(crate) use fields::{Property, number};
pub(crate) use patch::Patch;
pub(crate) use position::position;
pub(crate) use selection::Selection;
pub(crate) use sheet::Sheet;
pub(crate) use tools::{Axis, Tool, Workbench};

#[cfg(test)]
mod tests;
