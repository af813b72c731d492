//! All that players are shown of a contest, as JSON: by its server, and on its page of results.

use std::collections::BTreeMap;
use std::sync::Arc;

use jiff::Timestamp;
use repop_core::Digest;
use repop_core::level::Level;
use serde::Serialize;
use serde_json::{Value, json};

use super::{Contest, Exclusion, Phase, Plan, Results, Row, Standing, Submission, Totals};

#[derive(Serialize)]
struct RoundView<'a> {
    #[serde(flatten)]
    plan: &'a Plan,
    #[serde(flatten)]
    opened: Option<Opened<'a>>,
}

#[derive(Serialize)]
struct Opened<'a> {
    levels: &'a [Level],
    /// A level's file does not give its id.
    ids: Vec<Digest>,
    /// For each level, whether the fewest moves win on it.
    counts_moves: Vec<bool>,
}

/// What of a [`Row`] gives no move away.
#[derive(Serialize)]
struct RowView<'a> {
    rank: usize,
    player: &'a str,
    score: i64,
    events: usize,
    id: Digest,
    assisted: bool,
}

impl<'a> From<&'a Row> for RowView<'a> {
    fn from(&Row { rank, ref player, score, events, id, assisted, .. }: &'a Row) -> Self {
        Self { rank, player, score, events, id, assisted }
    }
}

/// The rankings of the levels that have opened, and the standings.
pub struct Tables {
    results: Results,
    /// By the totals that the organiser chose.
    standings: Vec<Standing>,
}

impl Tables {
    pub(super) fn new(results: Results, totals: Totals) -> Self {
        Self { standings: results.standings(totals), results }
    }

    /// The rows of this level, unless it is unknown or has not opened.
    pub fn level(&self, level: Digest) -> Option<impl Serialize + '_> {
        let rows = &self.results.rankings[self.results.place(level)?].rows;
        Some(Vec::from_iter(rows.iter().map(RowView::from)))
    }

    /// The lines of `repop rank --totals score --json`, as one list.
    pub fn scores(&self) -> Vec<u8> {
        let standings = self.results.standings(Totals::Score);
        let lines = Vec::from_iter(standings.iter().map(|standing| self.results.line(standing)));
        serde_json::to_vec(&lines).expect("it is plain data")
    }

    /// The standings by the organiser's totals, each as its rank, player and total.
    pub fn places(&self) -> impl Serialize + '_ {
        Vec::from_iter(self.standings.iter().map(|row| (row.rank, &row.player, row.total)))
    }

    /// How the player who goes by `name` stands, and which of their entries are `left_out`.
    pub fn own(&self, name: &str, left_out: &[(Arc<Submission>, Exclusion)]) -> Value {
        let best = self.results.rankings.iter().filter_map(|ranking| {
            let row = ranking.rows.iter().find(|row| row.player.trim() == name)?;
            Some((ranking.level, json!({ "best": RowView::from(row), "of": ranking.rows.len() })))
        });
        // A game that the organiser added early would give its level away.
        let told = left_out.iter().filter_map(|(submission, why)| {
            let claim = submission.entry().claim.as_ref()?;
            let title = self.results.title(self.results.place(claim.level)?);
            let (reason, message) = (why.reason(), why.to_string());
            Some(json!({ "title": title, "score": claim.score, "reason": reason, "message": message }))
        });
        let (levels, left_out) = (BTreeMap::from_iter(best), Vec::from_iter(told));
        json!({ "name": name, "levels": levels, "left_out": left_out })
    }
}

impl Contest {
    /// The contest and its rounds. Nothing in it tells of a level that has not opened by `now`.
    pub fn overview(&self, now: Timestamp) -> Value {
        self.overview_of(now, |_| true)
    }

    fn overview_of(&self, now: Timestamp, is_shown: impl Fn(Phase) -> bool) -> Value {
        let rounds = self.terms().rounds.iter().enumerate().filter_map(|(place, round)| {
            let (levels, phase) = (&round.levels[..], round.plan.phase(now));
            let opened = (phase != Phase::Coming).then(|| Opened {
                levels,
                ids: levels.iter().map(Level::id).collect(),
                counts_moves: levels.iter().map(Level::counts_moves).collect(),
            });
            let mut view = json!(RoundView { plan: &round.plan, opened });
            view["number"] = json!(place + 1);
            is_shown(phase).then_some(view)
        });
        let rounds = Vec::from_iter(rounds);
        json!({ "name": self.name(), "now": now, "totals": self.totals(), "rounds": rounds })
    }

    /// What a server would answer about the rounds that have closed, by the path under `/api/`. Each
    /// game is given as its share code. `None` if no round with levels has closed.
    pub fn archive(&self, now: Timestamp) -> Option<Value> {
        let rounds = self.terms().rounds.iter();
        let closed = rounds.filter(|round| round.plan.phase(now) == Phase::Closed);
        let levels = Vec::from_iter(closed.flat_map(|round| round.levels.clone()));
        levels.first()?;
        let tables = Tables::new(self.results(now).only(&levels), self.totals());
        let overview = self.overview_of(now, |phase| phase == Phase::Closed);
        let mut answers = json!({ "contest": overview, "places": tables.places() });
        for id in levels.iter().map(Level::id) {
            answers[format!("levels/{id}")] = json!(tables.level(id));
        }
        for (_, row) in tables.results.rows() {
            answers[format!("entries/{}", row.id)] = json!(self.submissions()[row.index].code());
        }
        Some(answers)
    }
}
