//! The editor without a screen: a draft, edits as events, tools and checks.

mod check;
mod choosing;
mod draft;
mod fields;
mod fill;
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

pub use check::{Findings, Tour, WinningOpening, check};
pub use choosing::{choice, usual_amount, with_rule_set};
pub use draft::{Design, DesignChange, Edit, Refusal, blank};
pub use fields::{FieldValue, Property, number, star_fields, with_star};
pub use fill::Fill;
pub use patch::Patch;
pub use position::position;
pub use rating::{Proof, Rating, warnings};
pub use reshape::{Anchor, Side, Strip, flipped};
pub use selection::Selection;
pub use sheet::Sheet;
pub use spot::{Axis, Mirror};
pub use tools::{Tool, Workbench};
pub use typing::Typing;

#[cfg(test)]
mod tests;
