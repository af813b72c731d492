//! Stars from what games really score: evenly spaced, and none for aimless play.

use repop_core::game::State;
use repop_core::game::bubble::POINTS_CLEARED;
use repop_core::level::{Level, Rules};

use super::moves::{FinalScore, Line};
use super::trials::Trials;
use crate::{Budget, Clearing, Solver, Stop};

/// The budget for the stars of a board that is made as a game starts. It is fixed work, so that a
/// day's stars are the same for everyone with this release.
pub const STARS_EFFORT: Budget = Budget::Effort(2);

/// If one trial game in this many clears the level, its first star takes a clear.
const OFTEN: usize = 10;
/// Scores that spread over this much are rounded down to tens.
const ROUNDED_FROM: i64 = 200;

/// The scores for one, two and three stars. The solver spends `budget` on the best line, on the
/// calling thread, so with [`Budget::Effort`] they are the same on every machine. There are none if
/// the level is over before it starts, or if it was stopped.
pub fn stars(level: &Level, budget: Budget, stop: &Stop) -> Option<[i64; 3]> {
    let start = State::new(level);
    let trials = Trials::play(level, stop)?;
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
    let scores = Scores::of(trials.games().map(|game| game.ending), searched, &trials.random);
    let stars = scores.round_par(level).or_else(|| scores.spread(bonus));
    stars.filter(|_| State::new(level).has_moves())
}

/// What games scored, each list from the lowest up.
struct Scores {
    /// Every trial game.
    played: Vec<FinalScore>,
    /// The trial games and the solver's lines.
    known: Vec<FinalScore>,
    random: Vec<FinalScore>,
}

impl Scores {
    fn of(
        played: impl Iterator<Item = FinalScore>,
        searched: &[FinalScore],
        random: &[Line],
    ) -> Self {
        let sorted = |mut games: Vec<FinalScore>| {
            games.sort_unstable();
            games
        };
        let played = sorted(played.collect());
        let random = sorted(random.iter().map(|game| game.ending).collect());
        Self { known: sorted([&played, searched].concat()), played, random }
    }

    /// Where the fewest moves win, three stars are for the shortest clear, which is the par. One
    /// allows half as many moves again, but fewer than random play usually takes.
    fn round_par(&self, level: &Level) -> Option<[i64; 3]> {
        let par = level.moves_for(*only(true, &self.known).last()?)?;
        let aimless = percentile(&only(true, &self.random), 50).and_then(|it| level.moves_for(it));
        let most = (par + par.div_ceil(2)).min(aimless.map_or(u32::MAX, |moves| moves - 1));
        let step = (most.saturating_sub(par) / 2).max(1);
        let [one, two, three] = [2, 1, 0].map(|steps| level.score_for(par + steps * step));
        Some([one?, two?, three?])
    }

    /// Three scores, equally far apart. `bonus` is what a clear earns by itself.
    fn spread(&self, bonus: i64) -> Option<[i64; 3]> {
        let top = self.top()?;
        let first = self.first(bonus, top).min(top);
        let unit = if top - first >= ROUNDED_FROM && first >= 10 { 10 } else { 1 };
        let first = first.div_euclid(unit) * unit;
        let step = (top - first) / 2 / unit * unit;
        Some([first, first + step, first + 2 * step])
    }

    /// Half way from a good game to the best that is known, since few people match the solver.
    fn top(&self) -> Option<i64> {
        let best = self.known.last()?.score;
        let good = percentile(&self.played, 95).map(|game| game.score);
        let plain_clear = only(true, &self.known).first().copied();
        Some(good.max(plain_clear).map_or(best, |good| good.midpoint(best)))
    }

    fn first(&self, bonus: i64, top: i64) -> i64 {
        let above = |games, percent| percentile(&only(false, games), percent).map(|it| it + 1);
        // Without a point, a star would be earned by not playing.
        let least = above(&self.random, 75).unwrap_or(1).max(1);
        let good_try = above(&self.played, 90).filter(|&it| it > 1).unwrap_or(top / 3).max(least);
        let Some(&lowest) = only(true, &self.known).first() else { return good_try };
        // Someone will clear it for fewer points than any game here did.
        let margin = ((top - lowest) / 4).max((top - bonus) / 20).max(2);
        let any_clear = (lowest - margin).max(bonus.min(lowest));
        let is_often_cleared = only(true, &self.played).len() * OFTEN >= self.played.len().max(1);
        if is_often_cleared { any_clear } else { any_clear.min(good_try) }.max(least)
    }
}

/// The scores of those `games` that `cleared` the level, or of those that did not.
fn only(cleared: bool, games: &[FinalScore]) -> Vec<i64> {
    games.iter().filter(|game| game.cleared == cleared).map(|game| game.score).collect()
}

fn percentile<T: Copy>(sorted: &[T], percent: usize) -> Option<T> {
    sorted.get(sorted.len().saturating_sub(1) * percent / 100).copied()
}

#[cfg(test)]
mod tests {
    use repop_core::level::RuleSet;

    use super::*;

    /// The stars where random play has these `failures` and `clears`, and the solver these clears.
    fn stars_of(failures: &[i64], clears: &[i64], searched: &[i64]) -> [i64; 3] {
        let games = |scores: &[i64], cleared| -> Vec<FinalScore> {
            scores.iter().map(|&score| FinalScore { score, cleared }).collect()
        };
        let played = [games(failures, false), games(clears, true)].concat();
        let random = played.iter().map(|&ending| Line { moves: Vec::new(), ending });
        let random: Vec<Line> = random.collect();
        Scores::of(played.into_iter(), &games(searched, true), &random).spread(1000).unwrap()
    }

    #[test]
    fn where_many_clear_it_the_first_star_is_for_any_clear() {
        // The third is half way from 1,030 to 1,066, and the first 8 under the lowest clear.
        assert_eq!(stars_of(&[5, 60], &[1016, 1020, 1024, 1030, 1066], &[]), [1008, 1028, 1048]);
    }

    #[test]
    fn one_lucky_failure_does_not_cost_the_clears_their_star() {
        assert_eq!(stars_of(&[5, 60, 70, 1500], &[1000, 1100, 1700], &[]), [1000, 1300, 1600]);
    }

    #[test]
    fn where_only_the_solver_clears_it_the_first_star_is_for_a_good_try() {
        assert_eq!(stars_of(&[-40, 100, 205, 333, 500], &[], &[1200, 3200]), [330, 1260, 2190]);
    }

    #[test]
    fn no_star_is_earned_without_a_point() {
        assert_eq!(stars_of(&[-9, -4, 0], &[], &[1011]), [330, 670, 1010]);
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
        let failures: Vec<i64> = (1..=100).chain([200]).collect();
        assert_eq!(stars_of(&failures, &[], &[]), [92, 120, 148]);
    }
}
