//! What the window and the web page both say about a game.

use crate::game::{Outcome, State};
use crate::level::{Game, Level, Rules};
use crate::play::Credit;
use crate::replay::Assists;
use crate::text::{counted, grouped, printable};

/// With this few moves left, their counter is urgent.
const FEW_MOVES: u32 = 3;

/// Unicode's marks for the start and the end of text with a direction of its own.
const ISOLATES: [char; 2] = ['\u{2068}', '\u{2069}'];

/// Someone's text, or what stands in when it is blank. It keeps its direction to itself, so that a
/// name that runs from right to left does not reorder the sentence round it.
pub fn or(text: &str, blank: &str) -> String {
    let [open, close] = ISOLATES;
    match printable(if text.trim().is_empty() { blank } else { text }) {
        text if text.is_ascii() => text,
        text => format!("{open}{text}{close}"),
    }
}

/// `text` without the marks that [`or`] adds, which a desktop's title bar may draw as boxes.
pub fn unmarked(text: &str) -> String {
    text.replace(ISOLATES, "")
}

/// A level's title, fit for a sentence.
pub fn title(level: &Level) -> String {
    or(level.title(), "Untitled")
}

/// As in "Ada v No name".
pub fn players(names: &[String]) -> String {
    names.iter().map(|name| or(name, "No name")).collect::<Vec<_>>().join(" v ")
}

/// As in "514", or "514 to 90".
pub fn scores(scores: &[i64]) -> String {
    scores.iter().copied().map(grouped).collect::<Vec<_>>().join(" to ")
}

/// What to call the points that a game's end adds.
pub fn extra(points: i64) -> &'static str {
    if points < 0 { "Penalty" } else { "Bonus" }
}

/// Why a line earns no stars.
pub fn no_stars(credit: Credit) -> &'static str {
    match credit {
        Credit::Full => "",
        Credit::Helped => "The solver showed a move on this line, so it earns no stars.",
        Credit::Borrowed => "A branch of someone else's replay earns no stars.",
        Credit::TwoPlayers => "A game for two earns no stars.",
    }
}

/// As in "514 in 3 moves, cleared".
pub fn result(points: &[i64], moves: usize, outcome: Outcome) -> String {
    let ending = outcome.ending();
    format!("{} in {}, {ending}", scores(points), counted(moves, "move"))
}

/// As in ", with the solver", or nothing.
pub fn help(assists: Assists) -> String {
    match assists.hints() {
        _ if assists.solver() => ", with the solver".to_owned(),
        0 => String::new(),
        hints => format!(", with {}", counted(hints as usize, "hint")),
    }
}

/// An error's text as a sentence.
pub fn sentence(text: impl ToString) -> String {
    let text = text.to_string();
    let mut letters = text.trim_end_matches('.').chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).chain(['.']).collect()
}

/// What a lone player's game ended in.
pub fn headline(outcome: Outcome, game: Game) -> &'static str {
    match (outcome, game) {
        (Outcome::Cleared, _) => "Cleared",
        (Outcome::Overrun, _) => "Over the line",
        (_, Game::SameGame) => "No moves left",
        (_, Game::Bubble) => "Out of shots",
    }
}

/// What clears `level`, in a sentence.
pub fn goal(level: &Level) -> String {
    let start = State::new(level);
    let (task, noun) = match (level.game(), start.gems_left()) {
        (Game::SameGame, None) => ("Clear the board", "move"),
        (Game::SameGame, Some(_)) => ("Bring every gem down to the floor", "move"),
        (Game::Bubble, None) => ("Pop or drop every coloured bubble", "shot"),
        (Game::Bubble, Some(_)) => ("Make every gem fall", "shot"),
    };
    match start.moves_left() {
        Some(limit) => format!("{task} within {}.", counted(limit as usize, noun)),
        None => format!("{task}."),
    }
}

/// Something that counts down in a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
pub struct Counter {
    /// The words before the count.
    pub caption: &'static str,
    /// How many are left.
    pub count: u32,
    /// The word after the count, which may be empty.
    pub unit: &'static str,
    /// Whether the count is low enough to warn of.
    pub urgent: bool,
}

/// The counters that the rules of `state` have.
pub fn counters(state: &State) -> Vec<Counter> {
    let moves = if let Rules::Bubble(_) = state.rules() { "Shots left" } else { "Moves left" };
    let (misses, shots) = (state.misses_until_push(), state.shots_until_descent());
    let unit = |count, one, many| if count == Some(1) { one } else { many };
    // Each row ends with the count at which it becomes urgent.
    let rows = [
        ("Gems left", state.gems_left(), "", 0),
        (moves, state.moves_left(), "", FEW_MOVES),
        ("New row in", misses, unit(misses, "miss", "misses"), 1),
        ("Ceiling drops in", shots, unit(shots, "shot", "shots"), 1),
    ];
    let counter = |(caption, count, unit, low): (_, Option<u32>, _, _)| {
        Some(Counter { caption, count: count?, unit, urgent: count? <= low && state.has_moves() })
    };
    rows.into_iter().filter_map(counter).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::level::{BubbleRules, SameGameRules};

    #[test]
    fn a_goal_names_what_must_go_and_the_limit() {
        let goal_of = |rules: Rules, rows: &[&str]| goal(&Level::new(rules, rows).unwrap());
        assert_eq!(goal_of(Game::SameGame.into(), &["RR"]), "Clear the board.");
        assert_eq!(
            goal_of(SameGameRules::default().moves(1).into(), &["$.", "RR"]),
            "Bring every gem down to the floor within 1 move."
        );
        assert_eq!(
            goal_of(BubbleRules::default().shots(3_600).into(), &["RR"]),
            "Pop or drop every coloured bubble within 3,600 shots."
        );
    }
}
