//! The editor without a screen: a draft, edits as events, checks and generators.

pub(crate) mod generate;
pub(crate) mod problems;
