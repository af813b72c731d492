//! What a pack's author needs to know of each level: whether it can be cleared, and how hard that is.

use repop_core::game::State;
use repop_core::level::Level;
use repop_core::problems::is_proven;
use repop_solve::analyse::{Difficulty, difficulty};
use repop_solve::{Budget, Clearing, Stop};

/// Whether a level can be cleared and, if so, its difficulty.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rating {
    /// The level's own solution clears it.
    Proven(Difficulty),
    /// The level has no proof, but the solver found a clearing line.
    Clearable(Difficulty),
    /// The level has no goal, and is played for points.
    Endless,
    /// It is proven that no line clears the level.
    Impossible,
    /// The solver found neither a clearing line nor a proof that there is none.
    Unknown,
}

impl Rating {
    /// Rates `level` with a fixed effort. `None` if the search was stopped.
    pub fn of(level: &Level, stop: &Stop) -> Option<Self> {
        if level.is_endless() {
            return Some(Self::Endless);
        } else if is_proven(level) {
            return difficulty(level, stop).map(Self::Proven);
        }
        match repop_solve::clear(&State::new(level), Budget::Effort(5), stop) {
            Clearing::Line(_) => difficulty(level, stop).map(Self::Clearable),
            Clearing::Impossible(_) => Some(Self::Impossible),
            Clearing::Unknown => (!stop.is_stopped()).then_some(Self::Unknown),
        }
    }

    /// `None` unless the level is known to be clearable.
    pub fn difficulty(self) -> Option<Difficulty> {
        match self {
            Self::Proven(difficulty) | Self::Clearable(difficulty) => Some(difficulty),
            Self::Endless | Self::Impossible | Self::Unknown => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use repop_core::level::Game;

    use super::*;

    fn level(row: &str) -> Level {
        Level::new(Game::SameGame, &[row]).unwrap()
    }

    fn proven() -> Level {
        level("RR").with_solution(Some(vec!["pop 0 0".parse().unwrap()]))
    }

    #[test]
    fn a_rating_tells_a_proof_from_a_line_that_the_solver_found() {
        let easiest = Difficulty::ALL[0];
        assert_eq!(
            [proven(), level("RR"), level("RRG")].map(|it| Rating::of(&it, &Stop::default())),
            [Rating::Proven(easiest), Rating::Clearable(easiest), Rating::Impossible].map(Some)
        );
    }
}
