//! A line of a game as a replay: whose it is, and what help it had.

use std::collections::HashSet;

use super::{OpenedReplay, Play, Seating, Source, fitted_name};
use crate::event::Event;
use crate::history::Node;
use crate::level::Level;
use crate::play::Strength;
use crate::replay::{Assists, Recorded, Recorder, Replay};

/// Whom a name on a replay stands for.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Player {
    Person,
    Computer(Strength),
}

impl Player {
    fn named(name: &str) -> Self {
        let strength = Strength::ALL.iter().find(|&&strength| computer_name(strength) == name);
        strength.map_or(Self::Person, |&strength| Self::Computer(strength))
    }
}

fn computer_name(strength: Strength) -> String {
    format!("Computer ({strength})")
}

impl Play {
    /// The opened replays that gave the line to `node` any of its moves.
    fn replays_used(&self, node: Node) -> impl Iterator<Item = &OpenedReplay> {
        let sources: HashSet<Source> =
            self.history.path(node).iter().map(|s| s.event.source).collect();
        let numbered = self.opened.iter().zip(0..);
        numbered
            .filter(move |(_, n)| sources.contains(&Source::OpenedReplay(*n)))
            .map(|(opened, _)| opened)
    }

    /// Whether the line to `node` branches from someone else's replay, or from a study.
    pub fn is_borrowed(&self, node: Node) -> bool {
        self.studied
            || self.watched().into_iter().chain(self.replays_used(node)).any(|opened| !opened.mine)
    }

    /// The help had on the line to `node`, with what the replays that it builds on declared.
    pub fn assists(&self, node: Node) -> Assists {
        let mut hints =
            self.history.ancestry(node).skip(1).filter(|n| self.hinted.contains(n)).count() as u64;
        // A study does not say where its lines came from, so each counts as a solution.
        let is_given = |source| matches!(source, Source::Solver | Source::Study);
        let mut solver = self.history.path(node).iter().any(|step| is_given(step.event.source));
        let mut undos = self.undos;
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
        match (self.seating(), self.names[seat].as_str()) {
            (Seating::Computer { strength, .. }, _)
                if self.seating().computer_seat() == Some(seat) =>
            {
                computer_name(strength)
            }
            (Seating::Pair, "") if seat == 1 => String::new(),
            (_, "") => fitted_name(own),
            (_, name) => name.to_owned(),
        }
    }

    /// The line to `node`, sealed. An opened replay comes back as it came, so an invalid one is never resealed.
    pub fn replay(&self, node: Node, own_name: &str, now: jiff::Timestamp) -> Replay {
        if let Some(opened) = self.opened_at(node) {
            let replay = opened.replay.clone();
            return if opened.mine { signed(replay, own_name) } else { replay };
        }
        let players: Vec<String> =
            (0..self.names.len()).map(|seat| self.player(seat, own_name)).collect();
        let line =
            self.history.path(node).into_iter().map(|step| (step.event.event, step.event.ms));
        seal(self.level(), &players, line, self.assists(node), Some(Recorded::at(now)))
    }
}

/// One of the user's own replays with their `name`, if it was kept before they gave one.
pub fn signed(replay: Replay, name: &str) -> Replay {
    let mut players = replay.players().to_vec();
    let seat =
        players.iter().position(|player| Player::named(player) == Player::Person).unwrap_or(0);
    if !players[seat].is_empty() || name.is_empty() || replay.verify().is_err() {
        return replay;
    }
    players[seat] = fitted_name(name);
    let recorded = replay.recorded().and_then(|time| time.parse().ok());
    seal(
        replay.level(),
        &players,
        replay.events().zip(replay.timings()),
        replay.assists().unwrap_or_default(),
        recorded,
    )
}

fn seal(
    level: &Level,
    players: &[String],
    line: impl Iterator<Item = (Event, Option<u32>)>,
    assists: Assists,
    recorded: Option<Recorded>,
) -> Replay {
    let mut recorder = Recorder::new(level, players).expect("the seats and names were checked");
    line.for_each(|(event, ms)| {
        recorder.push_timed(event, ms).expect("the line was played before")
    });
    if assists != Assists::default() {
        recorder.declare(assists);
    }
    recorded.into_iter().for_each(|time| recorder.date(time));
    recorder.finish()
}
