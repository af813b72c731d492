//! What the window and the web page both say about a game.

use crate::board::Piece;
use crate::game::{Outcome, State};
use crate::level::{Close, Game, Level, Quota, Reach, Refill, Rules, SameGameRules};
use crate::play::Credit;
use crate::replay::Assists;
use crate::study::Heading;
use crate::text::{capitalised, counted, grouped, listed, printable};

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

/// As in "Study “Reds first” by Ada", without what the `heading` lacks.
pub fn study(Heading { title, author }: &Heading) -> String {
    let given = |text: &str| Some(or(text, "")).filter(|text| !text.is_empty());
    let title = given(title).map(|title| format!(" “{title}”")).unwrap_or_default();
    let author = given(author).map(|author| format!(" by {author}")).unwrap_or_default();
    format!("Study{title}{author}")
}

/// What goes under a study's title, as in "Study by Ada, on First steps".
pub fn study_byline(heading: &Heading, level: &Level) -> String {
    let untitled = study(&Heading { title: String::new(), author: heading.author.clone() });
    match heading.title_on(level) == level.title() || level.title().is_empty() {
        true => untitled,
        false => format!("{untitled}, on {}", title(level)),
    }
}

/// As in "Ada v No name".
pub fn players(names: &[String]) -> String {
    names.iter().map(|name| or(name, "No name")).collect::<Vec<_>>().join(" v ")
}

/// As in "514", or "514 to 90".
pub fn scores(scores: &[i64]) -> String {
    scores.iter().copied().map(grouped).collect::<Vec<_>>().join(" to ")
}

/// A score on `level`, as in "514"; or "12 moves", where the fewest moves win and it stands for those.
pub fn score(level: &Level, score: i64) -> String {
    level.moves_for(score).map_or_else(|| grouped(score), |moves| counted(moves as usize, "move"))
}

/// The gap between two scores on `level`, as in "514"; or "2 moves", where the fewest moves win.
pub fn gap(level: &Level, points: i64) -> String {
    level
        .moves_worth(points)
        .map_or_else(|| grouped(points), |moves| counted(moves as usize, "move"))
}

/// What a hint promises, as in "It leads to a score of 514."
pub fn promise(level: &Level, points: i64) -> String {
    let outcome = if level.moves_for(points).is_some() { "a clear in" } else { "a score of" };
    format!("It leads to {outcome} {}.", score(level, points))
}

/// Whether a game of `level` for this many `players` is told in moves, and not in points.
pub fn leads_with_moves(level: &Level, players: usize) -> bool {
    players == 1 && level.counts_moves()
}

/// How a game stands, in short: its scores; or as in "12 moves", where the fewest moves win.
pub fn standing(level: &Level, points: &[i64], moves: usize) -> String {
    if leads_with_moves(level, points.len()) { counted(moves, "move") } else { scores(points) }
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

/// As in "514 in 3 moves, cleared"; or "12 moves, cleared", where the fewest moves win.
pub fn result(level: &Level, points: &[i64], moves: usize, outcome: Outcome) -> String {
    let (ending, moves) = (ending(level, outcome), counted(moves, "move"));
    match leads_with_moves(level, points.len()) {
        true => format!("{moves}, {ending}"),
        false => format!("{} in {moves}, {ending}", scores(points)),
    }
}

/// The word for `outcome` in a result. To be stuck is the normal end of a level with no goal.
pub fn ending(level: &Level, outcome: Outcome) -> String {
    match outcome {
        Outcome::Stuck if level.is_endless() => "finished".to_owned(),
        _ => outcome.ending(),
    }
}

/// As in "2 over the par of 11", for a game that cleared `level` in this many `moves`.
pub fn against_par(level: &Level, moves: usize) -> Option<String> {
    let par = level.par()?;
    Some(match moves as i64 - i64::from(par) {
        0 => "Exactly par".to_owned(),
        over @ 1.. => format!("{over} over the par of {par}"),
        over => format!("{} under the par of {par}", -over),
    })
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
    capitalised(text.to_string().trim_end_matches('.')) + "."
}

/// What a lone player's game ended in.
pub fn headline(outcome: Outcome, level: &Level) -> &'static str {
    match (outcome, level.game()) {
        (Outcome::Cleared, _) => "Cleared",
        (Outcome::Overrun, _) => "Over the line",
        _ if level.is_endless() => "Finished",
        (_, Game::SameGame) => "No moves left",
        (_, Game::Bubble) => "Out of shots",
    }
}

/// What clears `level`, in a sentence.
pub fn goal(level: &Level) -> String {
    let start = State::new(level);
    let task = match (level.game(), start.gems_left()) {
        _ if level.is_endless() => "Score all that you can".to_owned(),
        _ if start.quotas_left().is_some() => quotas(level),
        (Game::SameGame, None) => "Clear the board".to_owned(),
        (Game::SameGame, Some(_)) => "Bring every gem down to the floor".to_owned(),
        (Game::Bubble, None) => "Pop or drop every coloured bubble".to_owned(),
        (Game::Bubble, Some(_)) => "Make every gem fall".to_owned(),
    };
    let noun = if level.game() == Game::Bubble { "shot" } else { "move" };
    match (start.moves_left(), level.counts_moves()) {
        (Some(limit), false) => format!("{task} within {}.", counted(limit as usize, noun)),
        (Some(limit), true) => format!("{task} in the fewest moves, and within {limit}."),
        (None, false) => format!("{task}."),
        (None, true) => format!("{task} in the fewest moves."),
    }
}

/// The goal of `level`, and then its [`twists`].
pub fn briefing(level: &Level) -> String {
    Vec::from_iter([goal(level)].into_iter().chain(twists(level.rules()))).join(" ")
}

/// As in "Collect 20 red and 4 crates, and score 500 points".
fn quotas(level: &Level) -> String {
    let goal = level.rules().goal();
    let pieces = goal.iter().filter(|&(quota, _)| quota != Quota::Score);
    let pieces = listed(&Vec::from_iter(pieces.map(|(quota, amount)| quota.amount(amount))));
    match goal.get(Quota::Score) {
        0 => format!("Collect {pieces}"),
        points if pieces.is_empty() => format!("Score {}", Quota::Score.amount(points)),
        points => format!("Collect {pieces}, and score {}", Quota::Score.amount(points)),
    }
}

/// What a player of SameGame may pop, to follow "Click" or "Tap".
pub fn poppable(rules: &SameGameRules) -> String {
    match rules.min_group {
        1 => "a group".to_owned(),
        least => format!("a group of {least} or more"),
    }
}

/// A sentence for each option of SameGame that makes the board behave in another way than usual.
pub fn twists(rules: &Rules) -> Vec<String> {
    let Rules::SameGame(rules) = rules else { return Vec::new() };
    let few = rules.left_bonus.points().len();
    let twists = [
        (rules.min_group == 1, "A lone tile pops too.".to_owned()),
        (rules.reach == Reach::Floor, "Only groups on the floor pop.".to_owned()),
        (rules.close == Close::Right, "Columns close up to the right.".to_owned()),
        (rules.slide, "Each row closes up too.".to_owned()),
        (rules.refill == Refill::Top, "New tiles fall in.".to_owned()),
        (rules.refill == Refill::Columns, "An empty column brings a new one.".to_owned()),
        (rules.earn_bomb > 0, format!("A group of {} leaves a bomb.", rules.earn_bomb)),
        (few > 0, format!("Leaving at most {} earns a bonus.", counted(few, "tile"))),
    ];
    twists.into_iter().filter_map(|(holds, twist)| holds.then_some(twist)).collect()
}

/// Something that counts down in a game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Counter {
    /// The words before the count.
    pub caption: String,
    /// The piece whose picture can stand for the caption.
    pub piece: Option<Piece>,
    /// How many are left.
    pub count: u32,
    /// The word after the count, which may be empty.
    pub unit: &'static str,
    /// Whether the count is low enough to warn of.
    pub urgent: bool,
    /// Whether this is a quota, and is met.
    pub met: bool,
}

/// The counters that the rules of `state` have: its quotas, and then the others.
pub fn counters(state: &State) -> Vec<Counter> {
    let left = state.quotas_left().unwrap_or_default();
    let quotas = state.rules().goal().iter().map(|(quota, _)| Counter {
        caption: format!("{} to go", quota.label()),
        piece: quota.piece(),
        count: left.get(quota),
        unit: "",
        urgent: false,
        met: left.get(quota) == 0,
    });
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
    let counter = |(caption, count, unit, low): (&str, Option<u32>, _, _)| {
        let urgent = count? <= low && state.has_moves();
        Some(Counter {
            caption: caption.into(),
            piece: None,
            count: count?,
            unit,
            urgent,
            met: false,
        })
    };
    quotas.chain(rows.into_iter().filter_map(counter)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Colour;
    use crate::level::{BubbleRules, Quotas, RuleSet};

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
        let (blast, fewest) = (RuleSet::Blast.rules(), RuleSet::FewestMoves.rules());
        let quotas = Quotas::from_iter([(Quota::Crates, 1), (Quota::Colour(Colour::Red), 20)]);
        let goals = [blast, blast.goal(quotas), blast.goal(quotas.with(Quota::Score, 50)), fewest];
        assert_eq!(
            goals.map(|rules| goal_of(rules.into(), &["RR"])),
            [
                "Score all that you can within 20 moves.",
                "Collect 20 red and 1 crate within 20 moves.",
                "Collect 20 red and 1 crate, and score 50 points within 20 moves.",
                "Clear the board in the fewest moves.",
            ]
        );
    }

    #[test]
    fn a_result_leads_with_what_wins() {
        let result_on = |set: RuleSet, points: &[i64], outcome| {
            result(&Level::new(set.rules(), &["RGB"]).unwrap(), points, 3, outcome)
        };
        assert_eq!(result_on(RuleSet::FewestMoves, &[997], Outcome::Cleared), "3 moves, cleared");
        let duel = result_on(RuleSet::FewestMoves, &[998, -1], Outcome::Cleared);
        assert!(duel.starts_with("998 to "), "{duel}");
        assert_eq!(result_on(RuleSet::Blast, &[9], Outcome::Stuck), "9 in 3 moves, finished");
        assert_eq!(result_on(RuleSet::Stars, &[9], Outcome::Stuck), "9 in 3 moves, stuck");
    }
}
