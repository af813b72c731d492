//! The editor without a screen: a draft, edits as events, checks and generators.

pub(crate) mod generate;
pub(crate) mod problems;

mod check;
mod draft;
mod fields;
mod floating;
mod patch;
mod position;
mod rating;
mod reshape;
mod selection;
mod sheet;
mod spot;
mod tools;
mod typing;

pub(crate) use check::{Findings, check};
pub(crate) use draft::{Change, Design, Edit, Refusal};
pub(crate) use fields::{Property, number};
pub(crate) use patch::Patch;
pub(crate) use position::position;
pub(crate) use rating::Rating;
pub(crate) use reshape::{Anchor, Side, Strip, flipped};
pub(crate) use selection::Selection;
pub(crate) use sheet::Sheet;
pub(crate) use spot::{Axis, Mirror};
pub(crate) use tools::{Tool, Workbench};
pub(crate) use typing::Typing;

#[cfg(test)]
mod tests;
