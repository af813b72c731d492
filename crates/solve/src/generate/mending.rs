//! Makes a random SameGame board clearable by changing as few tiles as it can.
//!
//! The solver plays the board as far as it goes. Then a tile that is left takes its neighbour's
//! colour, on the board as drawn too, and play goes on. The moves so far stay right, as long as no
//! tile takes the colour of a group that was popped beside it.

use fastrand::Rng;
use repop_core::board::{Cell, Colour, Piece, Vertex};
use repop_core::event::Event;
use repop_core::game::{Effects, Outcome, State, samegame};
use repop_core::level::{Level, Reach, SameGameRules};

use super::{Recipe, pick, solved_by};
use crate::{Stop, Work};

/// The solver's work for each tile on the board: before the first repaint, and after each one.
const FIRST_WORK: Work = 40;
const LATER_WORK: Work = 10;
/// A line that fails is left with this many groups' worth of tiles, so that there is room to mend.
const RESERVE: usize = 3;
/// A board is given up after this many repaints that let no move be made.
const PATIENCE: usize = 30;
/// The patches to compare for one repaint.
const PATCHES_TRIED: usize = 40;
/// On a larger board, the solver's leftovers have been beside too many pops to be mended.
const SOLVER_TILES: usize = 400;
/// A larger board is peeled down to this many tiles.
const PEELED_TILES: usize = 60;

/// Whether `level` is only colours which must all go, anywhere and in any number of moves. Otherwise
/// a repaint would change what earlier pops did, or need more moves than there are.
pub(super) fn suits(level: &Level, rules: &SameGameRules) -> bool {
    (rules.moves, rules.earn_bomb, rules.reach) == (0, 0, Reach::Any)
        && rules.goal.is_empty()
        && level.drawn_board().pieces().all(|(_, piece)| matches!(piece, Piece::Coloured(_)))
}

/// `level` with some of its blanks repainted and a solution, unless play runs into a dead end.
pub(super) fn make_clearable(
    level: &Level,
    rules: &SameGameRules,
    recipe: &Recipe,
    rng: &mut Rng,
    stop: &Stop,
) -> Option<Level> {
    let mut game = Mending::new(level, *rules, recipe);
    if game.tiles_left > SOLVER_TILES {
        game.peel(rng, stop)?;
    }
    let (mut work, mut idle) = (FIRST_WORK, 0);
    while idle < PATIENCE && !stop.is_stopped() {
        let found = crate::fewest_left(&game.state, work * game.tiles_left as Work, stop);
        if found.outcome() == Outcome::Cleared {
            let line = [&game.line[..], found.events()].concat();
            return solved_by(Level::new(*rules, &game.drawn).ok()?, line);
        }
        (work, idle) = (LATER_WORK, idle + 1);
        for &event in found.events() {
            let (next, effects) = game.state.apply(event).ok()?;
            if game.tiles_left - effects.popped().len() < RESERVE * game.min_group() {
                break;
            }
            game.follow(event, next, &effects);
            idle = 0;
        }
        game.repaint(rng)?;
    }
    None
}

/// What is remembered of a tile.
#[derive(Clone, Copy)]
struct Past {
    drawn_at: Cell,
    /// A bit for each colour that it may be given.
    may_become: u16,
}

/// A game that knows where each of its tiles came from.
struct Mending<'a> {
    rules: SameGameRules,
    palette: &'a [Colour],
    drawn: Vec<String>,
    line: Vec<Event>,
    state: State,
    /// By the vertex where the tile is now.
    pasts: Vec<Past>,
    tiles_left: usize,
}

/// Tiles to give a colour, so that they make a group with those that have it.
struct Recolouring {
    colour: Colour,
    tiles: Vec<Vertex>,
}

impl<'a> Mending<'a> {
    fn new(level: &Level, rules: SameGameRules, recipe: &'a Recipe) -> Self {
        let state = State::new(level);
        let palette = &recipe.palette[..];
        let any = palette.iter().copied().map(bit).sum();
        let past = |(drawn_at, blank)| Past { drawn_at, may_become: if blank { any } else { 0 } };
        let pasts = state.board().layout().cells().zip(recipe.blanks()).map(past).collect();
        let tiles_left = state.board().pieces().count();
        let mut game = Self {
            rules,
            palette,
            drawn: level.rows().to_vec(),
            line: Vec::new(),
            state,
            pasts,
            tiles_left,
        };
        game.move_pasts(&State::opening_effects(level));
        game
    }

    fn min_group(&self) -> usize {
        self.rules.min_group as usize
    }

    fn vertex(&self, cell: Cell) -> Vertex {
        cell.row * self.state.board().width() + cell.col
    }

    fn follow(&mut self, event: Event, next: State, effects: &Effects) {
        for &(cell, piece) in effects.popped() {
            for beside in self.state.board().topology().edges(self.vertex(cell)) {
                self.pasts[beside].may_become &= !piece.colour().map_or(0, bit);
            }
        }
        self.move_pasts(effects);
        self.tiles_left -= effects.popped().len();
        self.line.push(event);
        self.state = next;
    }

    fn move_pasts(&mut self, effects: &Effects) {
        let moved =
            effects.moved().map(|(from, to)| (self.vertex(to), self.pasts[self.vertex(from)]));
        for (to, past) in moved.collect::<Vec<_>>() {
            self.pasts[to] = past;
        }
    }

    /// Plays down to a board that the solver can handle, from the top, so that the tiles below
    /// stay free to change. A tile that is running out of colours is popped while it still can be.
    fn peel(&mut self, rng: &mut Rng, stop: &Stop) -> Option<()> {
        let mut idle = 0;
        while self.tiles_left > PEELED_TILES && idle < PATIENCE && !stop.is_stopped() {
            let rescue = self
                .tiles()
                .filter(|&tile| self.is_worn(tile))
                .find_map(|tile| Some((tile, self.best_patch(tile)?)));
            let event = match rescue {
                Some((tile, patch)) => {
                    self.apply(&patch)?;
                    Some(Event::Pop(self.state.board().cell(tile)))
                }
                None => samegame::legal_moves(&self.rules, self.state.board()).next(),
            };
            if let Some(event) = event {
                let (next, effects) = self.state.apply(event).ok()?;
                self.follow(event, next, &effects);
                idle = 0;
            } else {
                self.repaint(rng)?;
                idle += 1;
            }
        }
        Some(())
    }

    fn tiles(&self) -> impl Iterator<Item = Vertex> {
        self.state.board().vertices().filter(|&vertex| self.state.board().holds_piece(vertex))
    }

    fn is_worn(&self, tile: Vertex) -> bool {
        let colours_left = self.pasts[tile].may_become.count_ones() as usize;
        (1..=(self.palette.len() - 1) / 2).contains(&colours_left)
    }

    /// Makes a new group, at the least noticeable of a few random places.
    fn repaint(&mut self, rng: &mut Rng) -> Option<()> {
        let tiles: Vec<Vertex> = self.tiles().collect();
        let patches = (0..PATCHES_TRIED)
            .filter_map(|_| self.patch(*pick(rng, &tiles)?, *pick(rng, Colour::ALL)?))
            .filter(|patch| !patch.tiles.is_empty());
        match patches.min_by_key(|patch| self.visibility(patch)) {
            Some(patch) => self.apply(&patch),
            None => Some(()),
        }
    }

    fn apply(&mut self, patch: &Recolouring) -> Option<()> {
        if !patch.tiles.is_empty() {
            let mut rows = self.state.board().rows();
            for &tile in &patch.tiles {
                paint(&mut rows, self.state.board().cell(tile), patch.colour);
                paint(&mut self.drawn, self.pasts[tile].drawn_at, patch.colour);
            }
            self.state = State::new(&Level::new(self.rules, &rows).ok()?);
        }
        Some(())
    }

    fn best_patch(&self, tile: Vertex) -> Option<Recolouring> {
        let patches = self.palette.iter().filter_map(|&colour| self.patch(tile, colour));
        patches.min_by_key(|patch| self.visibility(patch))
    }

    /// The tiles to repaint, if any, so that `start` is in a group of `colour` that can be popped.
    fn patch(&self, start: Vertex, colour: Colour) -> Option<Recolouring> {
        let board = self.state.board();
        let is_it = |tile: Vertex| board.symbols()[tile] == colour.byte();
        let can_be = |tile: Vertex| {
            is_it(tile) || board.holds_piece(tile) && self.pasts[tile].may_become & bit(colour) != 0
        };
        let mut group = vec![Some(start).filter(|&tile| can_be(tile))?];
        while group.len() < self.min_group() {
            let edges = group.iter().flat_map(|&tile| board.topology().edges(tile));
            let next = edges.filter(|&tile| can_be(tile) && !group.contains(&tile));
            group.push(next.min_by_key(|&tile| !is_it(tile))?);
        }
        group.retain(|&tile| !is_it(tile));
        Some(Recolouring { colour, tiles: group })
    }

    /// How much a patch would show: its size, and then how many more like neighbours it would have
    /// on the board as drawn.
    fn visibility(&self, patch: &Recolouring) -> (usize, usize) {
        let board = self.state.board();
        let beside =
            patch.tiles.iter().flat_map(|&tile| board.neighbours(self.pasts[tile].drawn_at));
        let alike =
            beside.filter(|at| self.drawn[at.row].as_bytes()[at.col] == patch.colour.byte());
        (patch.tiles.len(), alike.count())
    }
}

fn bit(colour: Colour) -> u16 {
    1 << colour.index()
}

fn paint(rows: &mut [String], cell: Cell, colour: Colour) {
    rows[cell.row].replace_range(cell.col..=cell.col, colour.letter().encode_utf8(&mut [0; 4]));
}
