//! SameGame.

use repop_core::game::Outcome;
use repop_core::level::{Grid, SameGameRules, Scoring};

use super::{At, Cells, Graph, PALETTE, Shape, colour, is_piece};

pub struct Tiles {
    rules: SameGameRules,
    pub board: Graph,
    drawn_with_gems: bool,
    pub scores: Vec<i64>,
    pops: usize,
}

impl Tiles {
    pub fn new(rules: SameGameRules, rows: &[String], players: usize) -> Self {
        let shape = if rules.grid == Grid::Hex { Shape::Hex } else { Shape::Square };
        let board = Graph::new(rows, shape);
        let drawn_with_gems = board.gems() > 0;
        let mut game = Self { rules, board, drawn_with_gems, scores: vec![0; players], pops: 0 };
        game.settle();
        game
    }

    fn settle(&mut self) {
        loop {
            self.board.rows = settled(&self.board.rows);
            let mut gems = self.board.find(|&symbol| symbol == b'$');
            gems.retain(|&(row, col)| self.board.get((row + 1, col)) == b'#');
            if self.board.remove(&gems) == 0 {
                return;
            }
        }
    }

    fn group(&self, at: At) -> Cells {
        self.board.reached([at].into(), |symbol| symbol == self.board.get(at))
    }

    pub fn outcome(&self) -> Outcome {
        let tiles = self.board.find(|symbol| PALETTE.contains(symbol));
        let can_pop =
            tiles.into_iter().any(|at| self.group(at).len() >= self.rules.min_group as usize);
        if self.board.goal_is_met(self.drawn_with_gems) {
            Outcome::Cleared
        } else if !can_pop || self.rules.moves > 0 && self.pops == self.rules.moves as usize {
            Outcome::Stuck
        } else {
            Outcome::Playing
        }
    }

    /// Pops the group `at` a cell, and gives the bonus or the penalty, or 0.
    pub fn pop(&mut self, at: At) -> i64 {
        let (group, gems, players) = (self.group(at), self.board.gems(), self.scores.len());
        self.board.pop(&group, &group, &group);
        self.settle();
        let (n, mover) = (group.len() as i64, self.pops % players);
        self.pops += 1;
        let points = match self.rules.scoring {
            Scoring::MinusTwoSquared => (n - 2).pow(2),
            Scoring::MinusOneSquared => (n - 1).pow(2),
            Scoring::Pairs => n * (n - 1),
            _ => n,
        };
        let left = |letter| self.board.find(|&symbol| colour(symbol) == Some(letter)).len() as i64;
        let unused = (i64::from(self.rules.moves) - self.pops as i64).max(0);
        let ending = match self.outcome() {
            Outcome::Cleared => i64::from(self.rules.clear_bonus) + 30 * unused,
            Outcome::Stuck if self.rules.penalty && players == 1 => {
                self.board.colours().into_iter().map(|letter| -(left(letter) - 2).pow(2)).sum()
            }
            _ => 0,
        };
        self.scores[mover] += points + 100 * (gems - self.board.gems()) + ending;
        ending
    }
}

fn transposed(rows: &[Vec<u8>]) -> Vec<Vec<u8>> {
    (0..rows[0].len()).map(|col| rows.iter().map(|row| row[col]).collect()).collect()
}

fn settled(rows: &[Vec<u8>]) -> Vec<Vec<u8>> {
    let mut columns = transposed(rows);
    for mut col in 0..columns.len() {
        while columns[col].iter().any(is_piece) {
            let shafts = columns[col].split_mut(|&symbol| symbol == b'#');
            shafts.for_each(|shaft| shaft.sort_by_key(is_piece));
            let tiles: Vec<usize> =
                (0..rows.len()).filter(|&row| is_piece(&columns[col][row])).collect();
            if col == 0
                || columns[col - 1].iter().any(is_piece)
                || tiles.iter().any(|&row| columns[col - 1][row] == b'#')
            {
                break;
            }
            for row in tiles {
                columns[col - 1][row] = std::mem::replace(&mut columns[col][row], b'.');
            }
            col -= 1;
        }
    }
    transposed(&columns)
}
