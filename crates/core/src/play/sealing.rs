//! A line of a game as a replay: whose it is, and what help it had.

use std::collections::HashSet;

use super::{OpenedReplay, Play, Seating, Source, Strength, fitted_name};
use crate::history::Node;
use crate::replay::{Assists, Recorded, Replay};
use crate::share::Played;

fn is_computer_name(name: &str) -> bool {
    Strength::ALL.into_iter().any(|strength| computer_name(strength) == name)
}

fn computer_name(strength: Strength) -> String {
    format!("Computer ({strength})")
}

impl Play {
    /// The opened replays that gave the line to `node` any of its moves.
    fn replays_used(&self, node: Node) -> impl Iterator<Item = &OpenedReplay> {
        let sources: HashSet<Source> =
            self.history.path(node).iter().map(|s| s.event.source).collect();
        let is_used = move |number| sources.contains(&Source::OpenedReplay(number));
        self.opened.iter().zip(0..).filter_map(move |(opened, n)| is_used(n).then_some(opened))
    }

    /// Whether the line to `node` branches from someone else's replay, or from a study.
    pub fn is_borrowed(&self, node: Node) -> bool {
        self.studied
            || self.watched().into_iter().chain(self.replays_used(node)).any(|opened| !opened.mine)
    }

    /// The help used on the line to `node` until it got there, plus the help declared by replays that it builds on.
    pub fn assists(&self, node: Node) -> Assists {
        let was_hinted = |at: &Node| self.hinted.get(at).is_some_and(|&newest| newest < node);
        let mut hints = self.history.ancestry(node).skip(1).filter(was_hinted).count() as u64;
        // A study does not say where its lines came from, so each counts as a solution.
        let is_given = |source| matches!(source, Source::Solver | Source::Study);
        let mut solver = self.history.path(node).iter().any(|step| is_given(step.event.source));
        let mut undos = self.undos.partition_point(|&newest| newest < node) as u64;
        for declared in self.replays_used(node).filter_map(|opened| opened.replay.assists()) {
            (undos, hints) = (undos + declared.undos(), hints + declared.hints());
            solver |= declared.solver();
        }
        Assists::new(undos, hints, solver)
    }

    /// The opened replay that ends at `node`.
    pub fn opened_at(&self, node: Node) -> Option<&OpenedReplay> {
        let lent = self.history.step(node).is_none_or(|step| step.event.source != Source::Player);
        self.opened.iter().find(|opened| lent && opened.tip == node)
    }

    /// Who sits in `seat`, where the user's name is `own`.
    pub fn player(&self, seat: usize, own: &str) -> String {
        let is_computer = self.seating().computer_seat() == Some(seat);
        match (self.seating(), self.names[seat].as_str()) {
            (Seating::Computer { strength, .. }, _) if is_computer => computer_name(strength),
            (Seating::Pair, "") if seat == 1 => String::new(),
            (_, "") => fitted_name(own),
            (_, name) => name.to_owned(),
        }
    }

    /// When the move to `node` was first made, if that is known.
    pub fn time_of(&self, node: Node) -> Option<jiff::Timestamp> {
        self.clocks.range(..node).next_back().map(|(_, &time)| time)
    }

    /// The line to `node`, with the one seal that it has for a name. An opened replay that is
    /// invalid is never resealed.
    pub fn replay(&self, node: Node, own_name: &str) -> Replay {
        if let Some(opened) = self.opened_at(node) {
            let replay = opened.replay.clone();
            return if opened.mine { signed(replay, own_name) } else { replay };
        }
        seal(self.played(node, own_name))
    }

    /// The line to `node` as the user's own game, without the cost of sealing it.
    pub fn played(&self, node: Node, own_name: &str) -> Played {
        let players = (0..self.names.len()).map(|seat| self.player(seat, own_name)).collect();
        let path = self.history.path(node);
        let moves = path.iter().map(|step| (step.event.event, step.event.ms)).collect();
        let recorded = self.time_of(node).map(Recorded::at);
        Played::new(self.level(), players, recorded, self.assists(node), moves)
    }
}

/// Adds `name` to one of the user's own valid replays, if it was saved without a name.
pub fn signed(replay: Replay, name: &str) -> Replay {
    let mut players = replay.players().to_vec();
    let seat = players.iter().position(|player| !is_computer_name(player)).unwrap_or(0);
    if !players[seat].is_empty() || name.is_empty() || replay.verify().is_err() {
        return replay;
    }
    players[seat] = fitted_name(name);
    let recorded = replay.recorded().and_then(|time| time.parse().ok());
    let moves = replay.events().zip(replay.timings()).collect();
    let assists = replay.assists().unwrap_or_default();
    seal(Played::new(replay.level(), players, recorded, assists, moves))
}

fn seal(played: Played) -> Replay {
    played.record().expect("the line was played before").finish()
}
