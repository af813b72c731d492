//! How the window words things that several screens show.

use std::time::Duration;

use jiff::Timestamp;
use jiff::tz::TimeZone;
use repop_core::game::Outcome;
use repop_core::level::Level;
use repop_core::play::{Credit, Seating};
use repop_core::replay::Assists;
pub(super) use repop_core::text::gain;
use repop_core::text::{counted, grouped, printable};
use repop_data::contest;
use repop_data::library::GameCard;

/// What a valid replay does not show. It goes wherever a verdict is given.
pub(super) const NOT_PROOF: &str = "It does not prove who played, how fast, or with what help.";

/// Unicode's marks for the start and the end of text with a direction of its own.
const ISOLATES: [char; 2] = ['\u{2068}', '\u{2069}'];

/// Someone's text, or what stands in when it is blank. It keeps its direction to itself, so that a
/// name that runs from right to left does not reorder the sentence round it.
pub(super) fn or(text: &str, blank: &str) -> String {
    let [open, close] = ISOLATES;
    match printable(if text.trim().is_empty() { blank } else { text }) {
        text if text.is_ascii() => text,
        text => format!("{open}{text}{close}"),
    }
}

/// `text` without the marks that [`or`] adds, which a desktop's title bar may draw as boxes.
pub(super) fn unmarked(text: &str) -> String {
    text.replace(ISOLATES, "")
}

pub(super) fn title(level: &Level) -> String {
    or(level.title(), "Untitled")
}

pub(super) fn players(names: &[String]) -> String {
    names.iter().map(|name| or(name, "No name")).collect::<Vec<_>>().join(" v ")
}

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

pub(super) fn scores(scores: &[i64]) -> String {
    scores.iter().copied().map(grouped).collect::<Vec<_>>().join(" to ")
}

/// What to call the points that a game's end adds.
pub(super) fn extra(points: i64) -> &'static str {
    if points < 0 { "Penalty" } else { "Bonus" }
}

/// Why a line earns no stars.
pub(super) fn no_stars(credit: Credit) -> &'static str {
    match credit {
        Credit::Full => "",
        Credit::Helped => "The solver showed a move on this line, so it earns no stars.",
        Credit::Borrowed => "A branch of someone else's replay earns no stars.",
        Credit::TwoPlayers => "A game for two earns no stars.",
    }
}

/// As in "514 in 3 moves, cleared".
pub(super) fn result(points: &[i64], moves: usize, outcome: Outcome) -> String {
    let ending = outcome.ending();
    format!("{} in {}, {ending}", scores(points), counted(moves, "move"))
}

/// As in ", with the solver", or nothing.
pub(super) fn help(assists: Assists) -> String {
    match assists.hints() {
        _ if assists.solver() => ", with the solver".to_owned(),
        0 => String::new(),
        hints => format!(", with {}", counted(hints as usize, "hint")),
    }
}

/// Where a stored game stands.
pub(super) fn standing(game: &GameCard) -> String {
    let parts = [
        Some(format!("Move {} · score {}", game.moves, scores(&game.scores))),
        (game.outcome != Outcome::Playing).then(|| game.outcome.to_string()),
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
    local(time, "%-d %b %Y, %H:%M")
}

/// As [`when`], with no year.
pub(super) fn day_and_time(time: Timestamp) -> String {
    local(time, "%-d %b, %H:%M")
}

fn local(time: impl TryInto<Timestamp>, form: &str) -> String {
    let written =
        |time: Timestamp| time.to_zoned_datetime(TimeZone::system()).strftime(form).to_string();
    time.try_into().map(written).unwrap_or_default()
}

/// As in "3:07", or "1:03:07".
pub(super) fn clock(time: Duration) -> String {
    match [time.as_secs() / 3600, time.as_secs() / 60 % 60, time.as_secs() % 60] {
        [0, minutes, seconds] => format!("{minutes}:{seconds:02}"),
        [hours, minutes, seconds] => format!("{hours}:{minutes:02}:{seconds:02}"),
    }
}

/// An error's text as a sentence.
pub(super) fn sentence(text: impl ToString) -> String {
    let text = text.to_string();
    let mut letters = text.trim_end_matches('.').chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).chain(['.']).collect()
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
