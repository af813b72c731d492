//! The named rule sets of SameGame. They are shorthand: a file holds the options, and never the name.

use serde_with::{DeserializeFromStr, SerializeDisplay};
use strum::{Display, EnumString, IntoStaticStr, VariantArray, VariantNames};

use super::{
    Close, Game, Grid, LeftBonus, Level, Quotas, Reach, Refill, Rules, SameGameRules, Scoring,
};
use crate::json::unknown_name;
use crate::{Item, ReadError};

/// A well-known way to play SameGame.
#[derive(
    Display,
    EnumString,
    IntoStaticStr,
    VariantArray,
    VariantNames,
    SerializeDisplay,
    DeserializeFromStr,
)]
#[strum(serialize_all = "kebab-case", parse_err_ty = ReadError, parse_err_fn = unknown_name::<Self>)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RuleSet {
    /// As in the research literature.
    Standard,
    /// As in CodinGame, KSame and Swell Foop.
    NoPenalty,
    /// As in NRK's Former.
    FewestMoves,
    /// As in Figure.
    Floor,
    /// As in PopStar.
    Stars,
    /// As in Jawbreaker.
    Breaker,
    /// As in Jawbreaker's Shifter mode.
    BreakerShift,
    /// As in Jawbreaker's Continuous mode.
    BreakerContinuous,
    /// As in Toon Blast and its kind.
    Blast,
}

impl RuleSet {
    /// Every rule set.
    pub const ALL: &[Self] = <Self as VariantArray>::VARIANTS;

    /// The set's name on a screen.
    pub fn title(self) -> &'static str {
        self.words().0
    }

    /// How the set plays, in a sentence.
    pub fn help(self) -> &'static str {
        self.words().1
    }

    fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::Standard => {
                ("Standard", "Large groups pay, and tiles that are left cost points.")
            }
            Self::NoPenalty => {
                ("No penalty", "Large groups pay, and tiles that are left are free.")
            }
            Self::FewestMoves => ("Fewest moves", "Any tile pops, and the fewest moves win."),
            Self::Floor => ("Floor", "The fewest moves win, and only groups on the floor pop."),
            Self::Stars => ("Stars", "Large groups pay well, and so does leaving under ten tiles."),
            Self::Breaker => {
                ("Breaker", "Columns close to the right, and leaving under five tiles pays.")
            }
            Self::BreakerShift => ("Shifter", "As Breaker, and each row slides to the right too."),
            Self::BreakerContinuous => ("Continuous", "Each column that empties brings a new one."),
            Self::Blast => ("Blast", "New tiles fall in, and a group of seven leaves a bomb."),
        }
    }

    /// The set's options.
    pub fn rules(self) -> SameGameRules {
        let bonus = |points: &[u32]| LeftBonus::new(points).expect("the list is short");
        let lenient = SameGameRules::default().penalty(false);
        let fewest = lenient.min_group(1).close(Close::None).scoring(Scoring::FewestMoves);
        let rightwards = lenient.scoring(Scoring::Pairs).close(Close::Right);
        let breaker = rightwards.clear_bonus(100).left_bonus(bonus(&[80, 60, 40, 20]));
        match self {
            Self::Standard => SameGameRules::default(),
            Self::NoPenalty => lenient,
            Self::FewestMoves => fewest,
            Self::Floor => fewest.reach(Reach::Floor),
            Self::Stars => {
                let points = Vec::from_iter((1..=9).map(|left| 2000 - 20 * left * left));
                lenient.scoring(Scoring::FiveSquares).clear_bonus(2000).left_bonus(bonus(&points))
            }
            Self::Breaker => breaker,
            Self::BreakerShift => breaker.slide(true),
            Self::BreakerContinuous => rightwards.refill(Refill::Columns).moves(1000),
            Self::Blast => {
                let falling = lenient.close(Close::None).refill(Refill::Top);
                falling.scoring(Scoring::Linear).earn_bomb(7).moves(20)
            }
        }
    }

    /// The width and the height of the set's usual board, and its number of colours.
    pub fn usual_board(self) -> (usize, usize, usize) {
        match self {
            Self::Standard | Self::NoPenalty => (15, 15, 5),
            Self::FewestMoves => (7, 9, 4),
            Self::Floor => (5, 5, 4),
            Self::Stars => (10, 10, 5),
            Self::Breaker | Self::BreakerShift | Self::BreakerContinuous => (11, 12, 5),
            Self::Blast => (9, 9, 4),
        }
    }

    /// `item` with each of its levels under these rules.
    pub fn apply(self, item: &Item) -> Result<Item, ReadError> {
        let under = |level: &Level| match level.game() {
            Game::SameGame => level.under(self.rules()),
            other => {
                Err(ReadError::new(format!("a rule set is for SameGame, not {}", other.title())))
            }
        };
        match item {
            Item::Level(level) => under(level).map(Item::Level),
            Item::Pack(pack) => {
                let levels = pack.levels().iter().map(under).collect::<Result<_, _>>()?;
                pack.with_levels(levels).map(Item::Pack)
            }
            Item::Replay(_) | Item::Study(_) => {
                Err(ReadError::new(format!("the moves of a {} need their own rules", item.noun())))
            }
        }
    }

    /// The set that `rules` are, whatever their grid, goal, seed and limit on moves.
    pub fn of(rules: &Rules) -> Option<Self> {
        let &Rules::SameGame(rules) = rules else { return None };
        let bare = |rules: SameGameRules| {
            rules.grid(Grid::Square).goal(Quotas::default()).seed(0).moves(0)
        };
        Self::ALL.iter().copied().find(|set| bare(set.rules()) == bare(rules))
    }
}
