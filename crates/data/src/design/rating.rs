//! What a pack's author needs to know of each level: whether it can be cleared, how hard that is,
//! and whether its stars can be earned.

use std::time::Duration;

use repop_core::event::Event;
use repop_core::game::State;
use repop_core::level::Level;
use repop_core::problems::{Problem, is_proven, solution_score, stars_out_of_reach};
use repop_core::text::listed;
use repop_solve::analyse::fine_difficulty;
use repop_solve::{Budget, Clearing, Solver, Stop};

/// How long the solver looks for a game that earns every star of a level.
const STAR_SEARCH: Duration = Duration::from_secs(1);
/// Someone waits for the warnings, so many levels share the time of this many.
const MOST_SEARCHES: u32 = 3;

/// What is known of clearing a level.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Proof {
    /// The level's own solution clears it.
    Stored,
    /// The level has no proof, but the solver found this line that clears it.
    Found(Vec<Event>),
    /// The level has no first move, as when nothing is drawn yet.
    Unplayable,
    /// The level has no goal, and is played for points.
    Endless,
    /// It is proven that no line clears the level.
    Impossible,
    /// The solver found neither a clearing line nor a proof that there is none.
    Unknown,
}

/// A level as its pack's author sees it.
#[derive(Clone, Debug)]
pub struct Rating {
    /// Whether it can be cleared.
    pub proof: Proof,
    /// From 1 to below 6, if it is known that the level can be cleared.
    pub difficulty: Option<f32>,
    /// The first star that no known game earns, if any.
    pub unreached_star: Option<Problem>,
}

impl Rating {
    /// `None` if the search was stopped.
    pub fn of(level: &Level, stop: &Stop) -> Option<Self> {
        let proof = if !State::new(level).has_moves() {
            Proof::Unplayable
        } else if level.is_endless() {
            Proof::Endless
        } else if is_proven(level) {
            Proof::Stored
        } else {
            match repop_solve::clear(&State::new(level), Budget::Effort(5), stop) {
                Clearing::Line(line) => Proof::Found(line),
                Clearing::Impossible(_) => Proof::Impossible,
                Clearing::Unknown => Proof::Unknown,
            }
        };
        let is_clearable = matches!(proof, Proof::Stored | Proof::Found(_));
        let difficulty = is_clearable.then(|| fine_difficulty(level, stop)).flatten();
        let unreached_star = unreached_star(level, STAR_SEARCH, stop);
        (!stop.is_stopped()).then_some(Self { proof, difficulty, unreached_star })
    }
}

/// Whether `level` has a star that its own solution does not earn.
fn has_doubtful_star(level: &Level) -> bool {
    level.stars().is_some()
        && solution_score(level).is_none_or(|score| stars_out_of_reach(level, score).is_some())
}

fn unreached_star(level: &Level, time: Duration, stop: &Stop) -> Option<Problem> {
    has_doubtful_star(level).then_some(())?;
    let solver = Solver::new(Budget::Time(time)).threads(1).stop_on(stop);
    let best = solver.run(&State::new(level)).score();
    stars_out_of_reach(level, solution_score(level).map_or(best, |own| own.max(best)))
}

/// What to tell someone who is about to send `levels`: which have no proof, and which have a star
/// out of reach.
pub fn warnings(levels: &[Level], stop: &Stop) -> Vec<String> {
    let doubtful = levels.iter().filter(|level| has_doubtful_star(level)).count() as u32;
    let time = STAR_SEARCH * MOST_SEARCHES / doubtful.max(MOST_SEARCHES);
    let those = |is_faulty: &dyn Fn(&Level) -> bool| {
        let faulty = (1..).zip(levels).filter(|(_, level)| is_faulty(level));
        match &Vec::from_iter(faulty.map(|(number, _): (u32, _)| number))[..] {
            [] => None,
            [_] if levels.len() == 1 => Some("this level".to_owned()),
            [number] => Some(format!("level {number}")),
            numbers => Some(format!("levels {}", listed(numbers))),
        }
    };
    let unproven = those(&|level| !level.is_endless() && !is_proven(level));
    let unreached = those(&|level| unreached_star(level, time, stop).is_some());
    let sentences = [
        unproven.map(|those| format!("Nothing proves that {those} can be cleared.")),
        unreached.map(|those| format!("No known game earns all three stars of {those}.")),
    ];
    sentences.into_iter().flatten().collect()
}

#[cfg(test)]
mod tests {
    use repop_core::level::Game;

    use super::*;

    fn level(row: &str) -> Level {
        Level::new(Game::SameGame, &[row]).unwrap()
    }

    fn line(moves: &[&str]) -> Vec<Event> {
        moves.iter().map(|event| event.parse().unwrap()).collect()
    }

    #[test]
    fn a_rating_tells_a_proof_from_a_line_that_the_solver_found() {
        let pop = line(&["pop 0 0"]);
        let levels =
            [level("RR").with_solution(Some(pop.clone())), level("RR"), level("RRG"), level("..")];
        let ratings = levels.map(|level| Rating::of(&level, &Stop::default()).unwrap());
        assert_eq!(
            ratings.map(|rating| (rating.proof, rating.difficulty.map(f32::floor))),
            [
                (Proof::Stored, Some(1.0)),
                (Proof::Found(pop), Some(1.0)),
                (Proof::Impossible, None),
                (Proof::Unplayable, None)
            ]
        );
    }

    /// The stored solution scores 1,000. With the greens first, the four reds meet for 1,004.
    #[test]
    fn a_star_is_out_of_reach_only_if_the_solver_misses_it_too() {
        let solved = level("RRGGRR").with_solution(Some(line(&["pop 0 0"; 3])));
        let starred = |top| solved.clone().with_stars(Some([1, 2, top])).unwrap();
        let warned = |levels: &[Level]| warnings(levels, &Stop::default());
        assert_eq!(
            warned(&[starred(1000), starred(1004), starred(1005), level("RR"), level("GG")]),
            [
                "Nothing proves that levels 4 and 5 can be cleared.",
                "No known game earns all three stars of level 3."
            ]
        );
        assert_eq!(
            warned(&[starred(1005)]),
            ["No known game earns all three stars of this level."]
        );
    }
}
