//! How the window words things that several screens show.

use std::time::Duration;

use jiff::Timestamp;
use repop_core::game::Outcome;
use repop_core::play::Seating;
use repop_core::text::counted;
pub(super) use repop_core::text::gain;
pub(super) use repop_core::words::*;
use repop_data::contest;
use repop_data::library::GameCard;

/// What a valid replay does not show. It goes wherever a verdict is given.
pub(super) const NOT_PROOF: &str = "It does not prove who played, how fast, or with what help.";

pub(super) const DATE_AND_TIME: &str = "%-d %b %Y, %H:%M";

/// The players of a replay. In the user's own, a blank name is theirs.
pub(super) fn players_of(names: &[String], mine: bool, own_name: &str) -> String {
    match names {
        [name, others @ ..] if mine && name.is_empty() => {
            let others = others.iter().map(|name| or(name, "No name"));
            [or(own_name, "You")].into_iter().chain(others).collect::<Vec<_>>().join(" v ")
        }
        _ => players(names),
    }
}

/// Where a stored game stands.
pub(super) fn progress(game: &GameCard) -> String {
    let parts = [
        game.study.as_ref().map(study),
        Some(format!("Move {}", game.moves)),
        match leads_with_moves(&game.level, game.scores.len()) {
            true => game.level.par().map(|par| format!("par {par}")),
            false => Some(format!("score {}", scores(&game.scores))),
        },
        (game.outcome != Outcome::Playing).then(|| ending(&game.level, game.outcome)),
        (game.lines > 1).then(|| counted(game.lines, "line")),
        match game.seating {
            Seating::Solo => None,
            Seating::Pair => Some("two players".to_owned()),
            Seating::Computer { strength, .. } => Some(format!("against the computer, {strength}")),
        },
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join(" · ")
}

/// As in "3 levels · 12 entries".
pub(super) fn contest_size(levels: usize, entries: usize) -> String {
    format!("{} · {}", counted(levels, "level"), contest::entries(entries))
}

pub(super) fn when(time: impl TryInto<Timestamp>) -> String {
    local(time, DATE_AND_TIME)
}

/// As [`when`], with no year.
pub(super) fn day_and_time(time: Timestamp) -> String {
    local(time, "%-d %b, %H:%M")
}

fn local(time: impl TryInto<Timestamp>, form: &str) -> String {
    time.try_into().map(|time| contest::local_time(time, form)).unwrap_or_default()
}

/// As in "3:07", or "1:03:07".
pub(super) fn clock(time: Duration) -> String {
    match [time.as_secs() / 3600, time.as_secs() / 60 % 60, time.as_secs() % 60] {
        [0, minutes, seconds] => format!("{minutes}:{seconds:02}"),
        [hours, minutes, seconds] => format!("{hours}:{minutes:02}:{seconds:02}"),
    }
}

/// The first few of a table's `warnings`, in one sentence.
pub(super) fn warnings(warnings: &[String]) -> String {
    const MOST_TOLD: usize = 6;
    let more = warnings.len().saturating_sub(MOST_TOLD);
    let more = (more > 0).then(|| format!("and {more} more, which `repop check` lists"));
    warnings.iter().take(MOST_TOLD).cloned().chain(more).collect::<Vec<_>>().join("; ")
}

pub(super) fn no_window(cause: &str) -> String {
    format!(
        "cannot open the window: {cause}. Run Repop on a desktop, or see `repop --help` for the commands that need none"
    )
}

pub(super) const IN_A_COPY: &str =
    "This is open in another window, or cannot be written, so what you do here goes into a copy";
