//! The games that the first version of the page stored: one line for each level, and its best game.
//!
//! They are read and never written, since those pages are still in use.

use repop_core::history::Node;
use repop_core::level::Level;
use repop_core::play::{PlayChange, Seating};
use repop_core::share::Played;
use serde_json::{Value, json};

use crate::{host, journal};

/// Each undo becomes a change, so a damaged count must not be taken at its word.
const MOST_UNDOS: u64 = 10_000;

/// What is stored under `kind`, and its moves. They are spelt as in a share code.
fn recall(kind: &str, level: &Level) -> Option<(Value, Played)> {
    let text = host::recall(&format!("{kind} {}", level.identity()));
    let kept: Value = serde_json::from_str(&text).ok()?;
    let level = level.clone().with_solution(None);
    let fields =
        json!([level, [""], kept["recorded"], kept["assists"], kept["events"], kept["timings"]]);
    let played = Played::read(fields.to_string().as_bytes()).ok()?;
    Some((kept, played))
}

/// The best finished game of `level`.
pub fn best(level: &Level) -> Option<Played> {
    Some(recall("best", level)?.1)
}

/// The changes that give the game in progress. There are none if it is missing or damaged.
pub fn game(level: &Level) -> Vec<PlayChange> {
    recall("game", level).and_then(|(kept, played)| changes(&kept, &played)).unwrap_or_default()
}

fn changes(kept: &Value, played: &Played) -> Option<Vec<PlayChange>> {
    let mut moves = Vec::from_iter(played.recorded().map(PlayChange::Clock));
    if played.assists().solver() {
        let events = played.moves().iter().map(|&(event, _)| event).collect();
        moves.push(PlayChange::Suggest { from: Node::ROOT, events });
    } else {
        moves.extend(played.moves().iter().map(|&(event, ms)| PlayChange::Move { event, ms }));
    }
    let mut play = journal::fresh(played.level(), Seating::Solo);
    moves.iter().try_for_each(|change| play.apply(change)).ok()?;

    let cursor = play.along(play.tip(), kept["cursor"].as_u64().unwrap_or(0) as usize);
    let undos = played.assists().undos().min(MOST_UNDOS);
    let mut changes = vec![PlayChange::Undo(Node::ROOT); undos as usize];
    // Going back by other means counts as one more undo, once a different move is made.
    let by_undo = cursor != play.tip() && kept["rewound"] != true && changes.pop().is_some();
    changes.extend(moves);
    changes.push(if by_undo { PlayChange::Undo(cursor) } else { PlayChange::GoTo(cursor) });
    Some(changes)
}
