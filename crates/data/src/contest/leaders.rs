//! What a server needs of a contest's entries, kept up as they come so that no request goes through them all.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use jiff::Timestamp;
use repop_core::Digest;

use super::{Contest, Exclusion, Submission, Tables, names};

/// A player is told of this many entries that were left out.
const MOST_TOLD: usize = 10;

/// Each player's best on each level, and what of theirs is left out. It holds for one set of terms.
#[derive(Default)]
pub struct Leaders {
    /// How many submissions have been taken in.
    seen: usize,
    /// The place of the best submission, by level and player.
    best: HashMap<(Digest, Player), usize>,
    /// By the name of a player.
    left_out: HashMap<String, Vec<(Arc<Submission>, Exclusion)>>,
    /// The keys of the names on entries that the organiser added.
    signed: HashSet<String>,
}

#[derive(PartialEq, Eq, Hash)]
enum Player {
    Named(String),
    /// Blank names never merge, so each goes by the place of its submission.
    Unnamed(usize),
}

impl Leaders {
    /// Takes in the submissions that are new. Gives whether any table changes.
    pub fn catch_up(&mut self, contest: &Contest, now: Timestamp) -> bool {
        let (submissions, terms, mut changed) = (contest.submissions(), contest.terms(), false);
        if self.seen == submissions.len() {
            return false;
        }
        Submission::verify_all(&submissions[self.seen..], |_| true);
        let referee = terms.referee(now);
        let merit =
            |place: usize| submissions[place].entry().attempt.as_ref().map(|it| it.merit()).ok();
        for (place, submission) in submissions.iter().enumerate().skip(self.seen) {
            let Some(claim) = &submission.entry().claim else { continue };
            let name = terms.name(&claim.player).trim().to_owned();
            if submission.sender.is_none() {
                self.signed.insert(names::key(&claim.player));
            }
            if let Some(why) = referee.objection(submission.entry()) {
                self.left_out.entry(name).or_default().push((Arc::clone(submission), why));
                continue;
            }
            let player = if name.is_empty() { Player::Unnamed(place) } else { Player::Named(name) };
            let best = self.best.entry((claim.level, player)).or_insert(place);
            if *best == place || merit(place) < merit(*best) {
                (*best, changed) = (place, true);
            }
        }
        self.seen = submissions.len();
        changed
    }

    /// Whether a new player with this `name` could be taken for someone else.
    pub fn is_taken(&self, contest: &Contest, name: &str) -> bool {
        contest.player(name).is_some() || self.signed.contains(&names::key(name))
    }

    /// The last few entries under this `name` that are left out, the latest first.
    pub fn left_out(&self, name: &str) -> Vec<(Arc<Submission>, Exclusion)> {
        self.left_out.get(name).into_iter().flatten().rev().take(MOST_TOLD).cloned().collect()
    }

    /// What works the tables out. That can be slow, and needs neither `self` nor `contest`.
    pub fn tables(&self, contest: &Contest, now: Timestamp) -> impl FnOnce() -> Tables + use<> {
        let best =
            self.best.values().map(|&place| (place, Arc::clone(&contest.submissions()[place])));
        let (mut best, terms, totals) =
            (Vec::from_iter(best), contest.terms().clone(), contest.totals());
        move || {
            // Of equal games, the earlier is listed first.
            best.sort_unstable_by_key(|&(place, _)| place);
            let entries = Vec::from_iter(best.iter().map(|(_, submission)| submission.entry()));
            Tables::new(super::Results::of(&entries, &terms, now), totals)
        }
    }
}
