//! The proofs, without a search, that a level cannot be cleared.

use std::fmt;

use crate::board::{Board, Cell, Colour, Piece, Vertex};
use crate::game::State;
use crate::game::bubble::POINTS_DROPPED;
use crate::game::pieces::POINTS_GEM;
use crate::level::{BubbleRules, Quota, Rules, SameGameRules};
use crate::text::counted;

/// Why no line clears a level. Its text is a sentence for people.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Obstacle {
    cause: Cause,
    /// The cells of the pieces concerned, in reading order. There may be none.
    pub(crate) cells: Vec<Cell>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Cause {
    ScarceColour { colour: Colour, needed: usize },
    TooFewMoves { colours: usize, moves: usize },
    GemOnStone,
    UndealtColour(Colour),
    GemOnCeiling,
    ShortSupply { quota: Quota, wanted: u32, most: u32 },
}

impl fmt::Display for Obstacle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const UNCLEARABLE: &str = "The board cannot be cleared";
        let unreachable = format!("{} cannot be reached", counted(self.cells.len(), "gem"));
        match self.cause {
            Cause::ScarceColour { colour, needed } => {
                let tiles = counted(self.cells.len(), &format!("{} tile", colour.name()));
                write!(f, "{UNCLEARABLE}: it has only {tiles}, and a group needs {needed}.")
            }
            Cause::TooFewMoves { colours, moves } => {
                let moves = counted(moves, "move");
                write!(f, "{UNCLEARABLE}: it has {colours} colours, and only {moves}.")
            }
            Cause::GemOnStone => {
                write!(f, "{unreachable}: a stone is in the way down, and there is no bomb.")
            }
            Cause::UndealtColour(colour) => write!(
                f,
                "The queue never deals {}, and some of it hangs on the ceiling, so the board cannot be cleared.",
                colour.name()
            ),
            Cause::GemOnCeiling => write!(
                f,
                "{unreachable}: there is no bomb, and no shot can cut the way to the ceiling."
            ),
            Cause::ShortSupply { quota, wanted, most } => write!(
                f,
                "The goal cannot be met: it asks for {}, and the level can give {}.",
                quota.amount(wanted),
                if most == 0 {
                    "none".to_owned()
                } else {
                    format!("at most {}", quota.amount(most))
                }
            ),
        }
    }
}

/// Each obstacle on the board of `state`. Where there is none, the level may still be impossible.
pub fn obstacles(state: &State) -> Vec<Obstacle> {
    if let Some(quotas) = state.quotas_left() {
        return quotas
            .iter()
            .filter_map(|(quota, left)| short_supply(state, quota, left))
            .collect();
    }
    // A blast removes anything.
    if state.is_endless() || state.may_blast() {
        return Vec::new();
    }
    let mut found = match (state.rules(), state.gems_left()) {
        (Rules::SameGame(rules), None) => too_few(rules, state),
        (Rules::SameGame(rules), Some(_)) if rules.slide => Vec::new(),
        (Rules::SameGame(_), Some(_)) => gems_on_stones(state.board()),
        (Rules::Bubble(rules), _) => fixed_to_the_ceiling(rules, state),
    };
    found.retain(|obstacle| {
        matches!(obstacle.cause, Cause::TooFewMoves { .. }) || !obstacle.cells.is_empty()
    });
    found
}

/// A quota that asks for more than the board holds and the rules can still bring.
fn short_supply(state: &State, quota: Quota, wanted: u32) -> Option<Obstacle> {
    let serves = |&(_, piece): &(Cell, Piece)| Quota::served_by(piece).any(|it| it == quota);
    let cells = Vec::from_iter(state.board().pieces().filter(serves).map(|(cell, _)| cell));
    let (held, moves) = (cells.len() as i64, i64::from(state.moves_left().unwrap_or(0)));
    let most = match (quota, state.rules()) {
        (Quota::Score, _) => most_points(state),
        (Quota::Colour(colour), _) if state.refill_colours().contains(&colour) => {
            moves * state.board().symbols().len() as i64
        }
        (Quota::Colour(_), Rules::Bubble(rules)) if rules.push > 0 => return None,
        (Quota::Colour(colour), Rules::Bubble(rules)) if is_dealt(rules, state, colour) => {
            held + moves
        }
        _ => held,
    };
    let most = u32::try_from(most).ok().filter(|&most| most < wanted)?;
    Some(Obstacle { cause: Cause::ShortSupply { quota, wanted, most }, cells })
}

/// No line from `state` gains more than this, before any points for the ending.
pub fn most_points(state: &State) -> i64 {
    let (board, moves) = (state.board(), i64::from(state.moves_left().unwrap_or(0)));
    let popping = match state.rules() {
        Rules::SameGame(rules) if state.rules().refills() => {
            moves * rules.most_points(board.symbols().len())
        }
        Rules::SameGame(rules) => {
            board.colour_counts().map(|it| rules.most_points(it)).iter().sum()
        }
        // A pushed bubble costs as much as it can earn.
        Rules::Bubble(_) => POINTS_DROPPED * (board.pieces().count() as i64 + moves),
    };
    popping + POINTS_GEM * i64::from(state.gems())
}

/// Too few tiles or moves: each colour needs a whole group, and a move to pop it.
fn too_few(rules: &SameGameRules, state: &State) -> Vec<Obstacle> {
    let (needed, colours) = (rules.min_group as usize, state.board().colours());
    let scarce = colours.iter().map(|&colour| Obstacle {
        cause: Cause::ScarceColour { colour, needed },
        cells: cells_of(state.board(), colour),
    });
    let short =
        state.moves_left().map(|moves| moves as usize).filter(|&moves| moves < colours.len());
    let short = short.map(|moves| Obstacle {
        cause: Cause::TooFewMoves { colours: colours.len(), moves },
        cells: Vec::new(),
    });
    scarce.filter(|obstacle| obstacle.cells.len() < needed).chain(short).collect()
}

/// A stack falls and slides as one, so a gem above a stone can never get past it.
fn gems_on_stones(board: &Board) -> Vec<Obstacle> {
    let is_on_stone = |gem: Cell| {
        let mut below = (gem.row + 1..).map_while(|row| board.piece(Cell::new(row, gem.col)));
        below.any(|piece| piece == Piece::Stone)
    };
    let gems = board.pieces().filter(|&(cell, piece)| piece == Piece::Gem && is_on_stone(cell));
    vec![Obstacle { cause: Cause::GemOnStone, cells: gems.map(|(cell, _)| cell).collect() }]
}

/// A piece that cannot pop must drop, which it never does if such pieces join it to the ceiling.
fn fixed_to_the_ceiling(rules: &BubbleRules, state: &State) -> Vec<Obstacle> {
    // A push takes everything off the ceiling.
    if rules.push > 0 {
        return Vec::new();
    }
    let (board, undealt) = (state.board(), undealt_colours(rules, state));
    let never_pops = |vertex: Vertex| match board.piece_at(vertex) {
        Some(Piece::Stone | Piece::Gem) => true,
        Some(Piece::Coloured(colour) | Piece::Ice(colour)) => undealt.contains(&colour),
        Some(Piece::Rainbow | Piece::Bomb | Piece::Crate) | None => false,
    };
    let mut search = board.search();
    search.depth_first(board.layout().row_span(0), never_pops);
    let fixed = |cause, wanted: &dyn Fn(Piece) -> bool| {
        let vertices = board.vertices().filter(|&vertex| search.has_reached(vertex));
        let chosen = vertices.filter(|&vertex| board.piece_at(vertex).is_some_and(wanted));
        Obstacle { cause, cells: chosen.map(|vertex| board.cell(vertex)).collect() }
    };
    if state.gems_left().is_some() {
        return vec![fixed(Cause::GemOnCeiling, &|piece| piece == Piece::Gem)];
    }
    let of_colour = |&colour: &Colour| {
        fixed(Cause::UndealtColour(colour), &|piece| piece.colour() == Some(colour))
    };
    undealt.iter().map(of_colour).collect()
}

/// The colours on the board that no shot that is left can fire.
pub(crate) fn undealt_colours(rules: &BubbleRules, state: &State) -> Vec<Colour> {
    state.board().colours().into_iter().filter(|&colour| !is_dealt(rules, state, colour)).collect()
}

/// Whether a shot that is left may fire `colour`, if the board or a quota has that colour.
fn is_dealt(rules: &BubbleRules, state: &State, colour: Colour) -> bool {
    let Some(hand) = state.hand().filter(|_| !rules.queue.is_empty()) else { return true };
    // A swap needs two shots left, so the last shot can fire only the current bubble.
    let held = [hand.current, hand.next].into_iter().take(state.moves_left().unwrap_or(0) as usize);
    held.chain(state.upcoming()).any(|dealt| dealt == colour)
}

/// The cells that hold `colour`, ice included.
pub(crate) fn cells_of(board: &Board, colour: Colour) -> Vec<Cell> {
    let pieces = board.pieces().filter(|(_, piece)| piece.colour() == Some(colour));
    pieces.map(|(cell, _)| cell).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Colour::{Green, Red};
    use crate::level::{Game, Level, Quotas, RuleSet};

    /// The rows, with the pieces that the obstacles are about as `?`.
    fn marked(rules: impl Into<Rules>, rows: &[&str]) -> Vec<String> {
        let state = State::new(&Level::new(rules, rows).unwrap());
        let mut marked = state.board().rows();
        for cell in obstacles(&state).into_iter().flat_map(|obstacle| obstacle.cells) {
            marked[cell.row].replace_range(cell.col..=cell.col, "?");
        }
        marked.truncate(rows.len());
        marked
    }

    fn dealing(queue: &[Colour]) -> BubbleRules {
        BubbleRules { queue: queue.to_vec(), ..BubbleRules::default() }
    }

    #[test]
    fn a_lone_tile_is_no_obstacle_with_ice_of_its_colour_a_bomb_or_a_gem() {
        assert_eq!(marked(Game::SameGame, &["RRG3"]), ["RR??"]);
        for rows in [&["RR2G"][..], &["RR!G"], &["$..", "RRG"]] {
            assert_eq!(marked(Game::SameGame, rows), rows);
        }
    }

    #[test]
    fn each_colour_needs_a_move() {
        let sentences = |moves| {
            let rules = SameGameRules { moves, ..SameGameRules::default() };
            let found = obstacles(&State::new(&Level::new(rules, &["RRGGBB"]).unwrap()));
            found.iter().map(ToString::to_string).collect::<Vec<_>>()
        };
        let too_few = "The board cannot be cleared: it has 3 colours, and only 2 moves.";
        assert_eq!(sentences(2), [too_few]);
        assert!(sentences(3).is_empty());
    }

    #[test]
    fn a_quota_cannot_ask_for_more_than_there_is() {
        let sentences = |rules: Rules, rows: &[&str]| {
            let found = obstacles(&State::new(&Level::new(rules, rows).unwrap()));
            found.iter().map(|it| it.to_string().replace("The goal cannot be met: ", "")).collect()
        };
        let goal = |quota, amount| Quotas::default().with(quota, amount);
        let tiles = |rules: SameGameRules, quota, amount| -> String {
            sentences(rules.goal(goal(quota, amount)).into(), &["RR1+GG"])
        };
        let (plain, blast) = (SameGameRules::default(), RuleSet::Blast.rules());
        let red = Quota::Colour(Red);
        assert_eq!(tiles(plain, red, 3) + &tiles(blast, red, 120), "");
        assert_eq!(
            tiles(plain, red, 4),
            "it asks for 4 red, and the level can give at most 3 red."
        );
        let yellow = tiles(blast, Quota::Colour(Colour::Yellow), 1);
        assert_eq!(yellow, "it asks for 1 yellow, and the level can give none.");
        assert!(tiles(blast, Quota::Crates, 2).ends_with("at most 1 crate."));
        assert!(tiles(plain, Quota::Score, 2).ends_with("at most 1 point."));

        let bubbles = |queue, amount| -> String {
            sentences(dealing(queue).shots(5).goal(goal(red, amount)).into(), &["RRG"])
        };
        assert_eq!(bubbles(&[], 7), "");
        assert!(bubbles(&[], 8).ends_with("at most 7 red."));
        assert!(bubbles(&[Green], 3).ends_with("at most 2 red."));
    }

    #[test]
    fn a_gem_cannot_pass_a_stone_in_its_stack() {
        let rows = ["$$.", "RG$", "X#+", "RXG"];
        assert_eq!(marked(Game::SameGame, &rows), ["?$.", "RG$", "X#+", "RXG"]);
        assert_eq!(marked(Game::SameGame, &["$..", "X!R"]), ["$..", "X!R"]);
    }

    #[test]
    fn a_gem_cannot_drop_from_what_never_pops() {
        let rows = ["$RXRG+", "R$R$$", "RRRRRR"];
        assert_eq!(marked(Game::Bubble, &rows), ["?RXRG+", "R?R$$", "RRRRRR"]);
        assert_eq!(marked(dealing(&[Red]), &rows), ["?RXRG+", "R?R??", "RRRRRR"]);
        assert_eq!(marked(BubbleRules { push: 3, ..dealing(&[Red]) }, &rows), rows);
    }

    #[test]
    fn an_undealt_colour_matters_only_where_it_is_the_goal_and_cannot_drop() {
        assert_eq!(marked(dealing(&[Red]), &["XR2R", "GRR", "RRRG"]), ["XR?R", "?RR", "RRRG"]);
        assert_eq!(marked(dealing(&[Red]), &["GRR", "R$"]), ["GRR", "R$"]);
        assert_eq!(marked(BubbleRules { shots: 1, ..dealing(&[Red, Green]) }, &["RG"]), ["R?"]);
    }
}
