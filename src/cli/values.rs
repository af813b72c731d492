//! The values that several commands take.

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use repop_core::level::{Game, RuleSet};

#[derive(Clone, Copy, clap::ValueEnum)]
pub(super) enum GameName {
    Samegame,
    Bubble,
}

impl From<GameName> for Game {
    fn from(name: GameName) -> Self {
        match name {
            GameName::Samegame => Self::SameGame,
            GameName::Bubble => Self::Bubble,
        }
    }
}

pub(super) fn size(text: &str) -> Result<(usize, usize), &'static str> {
    let sides = text.split_once(['x', 'X', '×']);
    let size = sides.and_then(|(width, height)| width.parse().ok().zip(height.parse().ok()));
    size.ok_or("expected a width and a height, such as 15x15")
}

pub(super) fn rule_set() -> impl TypedValueParser<Value = RuleSet> {
    let value = |set: &RuleSet| PossibleValue::new(<&str>::from(set)).help(set.help());
    PossibleValuesParser::new(RuleSet::ALL.iter().map(value))
        .try_map(|name| name.parse::<RuleSet>())
}
