//! Stars from what games really score, so that each takes a better game than the one before.

use repop_core::game::State;
use repop_core::game::bubble::POINTS_CLEARED;
use repop_core::level::{Level, Rules};

use super::moves::{FinalScore, Moves};
use super::trials::Trials;
use crate::{Budget, Clearing, Solver, Stop};

/// The budget for the stars of a board that is made as a game starts. It is fixed work, so that a
/// day's stars are the same for everyone with this release.
pub const STARS_EFFORT: Budget = Budget::Effort(2);

/// Scores that spread over this much are rounded down to tens.
const ROUNDED_FROM: i64 = 200;

/// The scores for one, two and three stars. The solver spends `budget` on the best line, on the
/// calling thread, so with [`Budget::Effort`] they are the same on every machine. There are none if
/// the level is over before it starts, or if it was stopped.
pub fn stars(level: &Level, budget: Budget, stop: &Stop) -> Option<[i64; 3]> {
    let start = State::new(level);
    let trials = Trials::play(&start, &Moves::new(&start), stop)?;
    let best = Solver::new(budget).threads(1).stop_on(stop).run(&start);
    // A line that only clears, to show what a clear scores without skill.
    let plain = match crate::clear(&start, budget, stop) {
        Clearing::Line(events) => Some(events),
        Clearing::Impossible(_) | Clearing::Unknown => None,
    };
    let lines = [Some(best.events()), plain.as_deref(), level.solution()];
    let ends = lines.into_iter().flatten().filter_map(|line| start.after(line).ok());
    let searched: Vec<FinalScore> =
        ends.filter(|end| !end.has_moves()).map(|end| FinalScore::of(&end)).collect();
    from_games(level, &trials, &searched).filter(|_| !stop.is_stopped())
}

pub(super) fn from_games(
    level: &Level,
    trials: &Trials,
    searched: &[FinalScore],
) -> Option<[i64; 3]> {
    let bonus = match level.rules() {
        Rules::SameGame(rules) => rules.clear_bonus.into(),
        Rules::Bubble(_) => POINTS_CLEARED,
        _ => unreachable!(),
    };
    let played = trials.games().filter(|game| !game.moves.is_empty()).map(|game| game.ending);
    let games: Vec<FinalScore> = played.chain(searched.iter().copied()).collect();
    let stars = round_par(level, &games).or_else(|| from_endings(bonus, games));
    stars.filter(|_| State::new(level).has_moves())
}

/// Where the fewest moves win, three stars are for the shortest of `games`, which is the par. Two
/// allow about a sixth more moves, and one allows half as many again.
fn round_par(level: &Level, games: &[FinalScore]) -> Option<[i64; 3]> {
    let par = level.moves_for(games.iter().filter(|game| game.cleared).max()?.score)?;
    let spare = par.div_ceil(6);
    let [one, two, three] =
        [par.div_ceil(2).max(spare + 1), spare, 0].map(|it| level.score_for(par + it));
    Some([one?, two?, three?])
}

/// The three highest candidate scores, of those that different sets of `games` reach.
fn from_endings(bonus: i64, mut games: Vec<FinalScore>) -> Option<[i64; 3]> {
    games.sort_unstable();
    let scores = |cleared: bool| -> Vec<i64> {
        games.iter().filter(|game| game.cleared == cleared).map(|game| game.score).collect()
    };
    let (clears, failures, best) = (scores(true), scores(false), games.last()?.score);
    let above_failures = failures.last().map_or(bonus, |&highest| bonus.max(highest + 1));
    let plain = clears.first().copied().or(percentile(&failures, 50))?;
    let step = if best - plain >= ROUNDED_FROM { 10 } else { 1 };
    // A star for no points would be earned by not playing.
    let lowest_positive = games.iter().map(|game| game.score).find(|&score| score > 0);
    let mark =
        |score: i64| (score.div_euclid(step) * step).max(lowest_positive.unwrap_or(i64::MIN));
    let any_clear = clears.first().map(|&lowest| lowest.min(above_failures));
    let marks = [
        Some(mark(best - (best - plain) / 5)),
        percentile(&clears, 60).map(mark),
        any_clear.map(|score| if score > 0 { score } else { mark(score) }),
        percentile(&failures, 99).map(mark),
        percentile(&failures, 90).map(mark),
    ];
    let mut marks: Vec<i64> = marks.into_iter().flatten().collect();
    marks.sort_unstable();
    marks.dedup_by_key(|mark| games.partition_point(|game| game.score < *mark));
    let highest = &marks[marks.len().saturating_sub(3)..];
    Some([0, 1, 2].map(|star| highest[star.min(highest.len() - 1)]))
}

fn percentile(sorted: &[i64], percent: usize) -> Option<i64> {
    sorted.get(sorted.len().saturating_sub(1) * percent / 100).copied()
}

#[cfg(test)]
mod tests {
    use repop_core::level::RuleSet;

    use super::*;

    fn stars_of(failures: &[i64], clears: &[i64]) -> [i64; 3] {
        let games = |scores: &[i64], cleared| -> Vec<FinalScore> {
            scores.iter().map(|&score| FinalScore { score, cleared }).collect()
        };
        from_endings(1000, [games(failures, false), games(clears, true)].concat()).unwrap()
    }

    #[test]
    fn where_many_clear_it_the_first_star_is_for_any_clear() {
        assert_eq!(stars_of(&[5, 60], &[1016, 1020, 1024, 1030, 1066]), [1000, 1024, 1056]);
    }

    #[test]
    fn where_only_the_solver_clears_it_the_first_star_is_for_a_good_try() {
        assert_eq!(stars_of(&[-40, 100, 205, 333, 500], &[1200, 3200]), [330, 1000, 2800]);
    }

    #[test]
    fn no_star_is_earned_without_a_point() {
        assert_eq!(stars_of(&[-9, -4, 0, 12], &[1010]), [12, 1000, 1000]);
        assert_eq!(stars_of(&[-4, 0], &[1004]), [1000; 3]);
    }

    #[test]
    fn where_the_fewest_moves_win_three_stars_are_the_minimum() {
        // The green and the blue go first, and then the eight reds as one.
        let level = Level::new(RuleSet::FewestMoves.rules(), &["RR", "GG", "RR", "BB", "RR", "RR"]);
        let stars = stars(&level.unwrap(), STARS_EFFORT, &Stop::default());
        assert_eq!(stars, Some([995, 996, 997]));
    }

    #[test]
    fn a_level_that_nobody_clears_still_has_stars() {
        let failures: Vec<i64> = (1..=101).chain([300]).collect();
        assert_eq!(stars_of(&failures, &[]), [90, 100, 250]);
    }
}
