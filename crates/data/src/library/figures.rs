//! The user's own figures, and their days with today's boards. All come from verified replays.

use std::collections::{BTreeSet, HashMap};

use jiff::civil::Date;
use repop_core::daily::{Daily, Series, Streak};
use repop_core::game::Outcome;
use repop_core::level::Game;
use repop_core::play::Credit;

use super::Catalogue;
use super::progress::KeptReplay;

/// The user's totals over their one-player games of one kind.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Figures {
    pub games: usize,
    pub cleared: usize,
    pub moves: usize,
    pub best: Option<i64>,
    /// The sum of the most stars earned on each level, including random and daily boards.
    pub stars: usize,
}

impl Catalogue {
    fn own_games(&self, game: Game) -> impl Iterator<Item = &KeptReplay> {
        let kept = self.replays.iter().map(|filed| &*filed.item);
        kept.filter(move |kept| {
            kept.level.game() == game && kept.is_own() && kept.outcome != Outcome::Playing
        })
    }

    /// The user's totals over their finished games of `game`.
    pub fn figures(&self, game: Game) -> Figures {
        let (mut figures, mut stars) = (Figures::default(), HashMap::new());
        for kept in self.own_games(game) {
            figures.games += 1;
            figures.cleared += usize::from(kept.level.is_completed_by(kept.outcome));
            figures.moves += kept.moves;
            figures.best = figures.best.max(kept.credited_score());
            let most = stars.entry(kept.level.id()).or_insert(0);
            *most = kept.stars().max(*most);
        }
        Figures { stars: stars.values().sum(), ..figures }
    }

    /// The user's runs of days with a finished daily board, as of `today`.
    pub fn streak(&self, series: Series, today: Date) -> Streak {
        let boards = self.own_games(series.game()).filter_map(KeptReplay::on_its_day);
        let days: BTreeSet<Date> =
            boards.filter(|it| it.series == series).map(|it| it.date).collect();
        Streak::of(&days, today)
    }

    /// The user's best game on a day's board. One with no help comes before any with.
    pub fn best_daily(&self, daily: Daily) -> Option<&KeptReplay> {
        let games = self.own_games(daily.series.game()).filter(|kept| kept.daily == Some(daily));
        games.max_by_key(|kept| (kept.credit == Credit::Full, kept.scores[0]))
    }

    /// The best daily game as a few lines for a chat, which give no move away.
    pub fn daily_result(&self, daily: Daily) -> Option<String> {
        let (best, days) = (self.best_daily(daily)?, self.streak(daily.series, daily.date).current);
        let (stars, score) = (best.stars(), best.scores[0]);
        Some(daily.result(stars, score, best.moves, best.outcome, best.credit, days))
    }
}
