//! The solver's lines as replays.

use repop_core::Item;
use repop_core::replay::{Assists, RecordError, Recorder};

const PLAYER: &str = "Repop solver";

/// A recording of what `item` has played so far, for the solver to finish. It declares that help.
pub fn recording(item: &Item) -> Result<Recorder, RecordError> {
    let (players, events, before) = match item {
        Item::Replay(replay) => {
            (replay.players().to_vec(), replay.events().collect(), replay.assists())
        }
        _ => (vec![PLAYER.to_owned()], Vec::new(), None),
    };
    let mut recorder = Recorder::new(&item.levels()[0], &players)?;
    events.into_iter().try_for_each(|event| recorder.push(event))?;
    let before = before.unwrap_or_default();
    recorder.declare(Assists::new(before.undos(), before.hints(), true));
    Ok(recorder)
}
