//! SameGame.

use repop_core::game::Outcome;
use repop_core::level::{Close, Grid, Reach, Refill, SameGameRules, Scoring};

use super::{At, Cells, Graph, PALETTE, Shape, colour, is_piece, random_deal};

pub struct Tiles {
    rules: SameGameRules,
    pub board: Graph,
    drawn_with_gems: bool,
    pub scores: Vec<i64>,
    pops: usize,
    drawn_colours: Vec<u8>,
    dealt: u64,
    /// The points for the ending, once there is one.
    ending: i64,
}

impl Tiles {
    pub fn new(rules: SameGameRules, rows: &[String], players: usize) -> Self {
        let shape = if rules.grid == Grid::Hex { Shape::Hex } else { Shape::Square };
        let board = Graph::new(rows, shape);
        let (drawn_with_gems, drawn_colours) = (board.gems() > 0, board.colours());
        let scores = vec![0; players];
        let mut game = Self {
            rules,
            board,
            drawn_with_gems,
            scores,
            pops: 0,
            drawn_colours,
            dealt: 0,
            ending: 0,
        };
        game.settle();
        game.board.gone.clear();
        game
    }

    /// Settles to the left, in a mirror if the columns close to the right.
    fn settle(&mut self) {
        self.mirror();
        loop {
            self.board.rows = settled(&self.board.rows, self.rules.close != Close::None);
            self.slide();
            let mut gems = self.board.find(|&symbol| symbol == b'$');
            gems.retain(|&at| self.is_on_floor(at));
            if self.board.remove(&gems) == 0 {
                break;
            }
        }
        let mut columns = transposed(&self.board.rows);
        for column in &mut columns {
            let is_empty = column.iter().all(|&symbol| symbol == b'.');
            if self.rules.refill == Refill::Top || self.rules.refill == Refill::Columns && is_empty
            {
                for symbol in column.iter_mut().rev().filter(|symbol| **symbol == b'.') {
                    self.dealt += 1;
                    *symbol = random_deal(self.rules.seed.into(), self.dealt, &self.drawn_colours);
                }
            }
        }
        self.board.rows = transposed(&columns);
        self.slide();
        self.mirror();
    }

    fn mirror(&mut self) {
        if self.rules.close == Close::Right {
            self.board.rows.iter_mut().for_each(|row| row.reverse());
        }
    }

    fn slide(&mut self) {
        if self.rules.slide {
            self.board.rows.iter_mut().for_each(|row| row.sort_by_key(|&symbol| symbol == b'.'));
        }
    }

    fn is_on_floor(&self, (row, col): At) -> bool {
        self.board.get((row + 1, col)) == b'#'
    }

    fn group(&self, at: At) -> Cells {
        self.board.reached([at].into(), |symbol| symbol == self.board.get(at))
    }

    /// The first cell of each group that can be popped.
    pub fn moves(&self) -> Cells {
        let groups =
            self.board.find(|it| PALETTE.contains(it)).into_iter().map(|at| self.group(at));
        let can_pop = |group: &Cells| {
            group.len() >= self.rules.min_group as usize
                && (self.rules.reach == Reach::Any || group.iter().any(|&at| self.is_on_floor(at)))
        };
        groups.filter(can_pop).filter_map(|group| group.first().copied()).collect()
    }

    pub fn outcome(&self) -> Outcome {
        let SameGameRules { goal, refill, moves, .. } = self.rules;
        let has_goal = refill == Refill::None || !goal.is_empty() || self.drawn_with_gems;
        let score = self.scores.iter().sum::<i64>() - self.ending;
        if has_goal && self.board.goal_is_met(&goal, score, self.drawn_with_gems) {
            Outcome::Cleared
        } else if self.moves().is_empty() || moves > 0 && self.pops == moves as usize {
            Outcome::Stuck
        } else {
            Outcome::Playing
        }
    }

    /// Pops the group `at` a cell, and gives the bonus or the penalty, or 0.
    pub fn pop(&mut self, at: At) -> i64 {
        let (group, gems, players) = (self.group(at), self.board.gems(), self.scores.len());
        self.board.pop(&group, &group, &group);
        if self.rules.earn_bomb > 0 && group.len() >= self.rules.earn_bomb as usize {
            self.board.set(*group.last().unwrap(), b'!');
        }
        self.settle();
        let (n, mover) = (group.len() as i64, self.pops % players);
        self.pops += 1;
        let points = match self.rules.scoring {
            Scoring::MinusTwoSquared => (n - 2).pow(2),
            Scoring::MinusOneSquared => (n - 1).pow(2),
            Scoring::Pairs => n * (n - 1),
            Scoring::FiveSquares => 5 * n * n,
            Scoring::Quadratic => n * n - 3 * n + 4,
            Scoring::FewestMoves => -1,
            _ => n,
        };
        self.scores[mover] += points + 100 * (gems - self.board.gems());
        let count = |letter| self.board.find(|&symbol| colour(symbol) == Some(letter)).len() as i64;
        let left = Vec::from_iter(self.board.colours().into_iter().map(count));
        let unused = (i64::from(self.rules.moves) - self.pops as i64).max(0);
        self.ending = match self.outcome() {
            Outcome::Cleared => i64::from(self.rules.clear_bonus) + 30 * unused,
            Outcome::Stuck if players == 1 => {
                let mut bonuses = (1..).zip(self.rules.left_bonus.points());
                let bonus = bonuses.find(|&(tiles, _)| tiles == left.iter().sum::<i64>());
                let penalty: i64 = left.iter().map(|tiles| (tiles - 2).pow(2)).sum();
                bonus.map_or(0, |(_, &points)| points.into())
                    - i64::from(self.rules.penalty) * penalty
            }
            _ => 0,
        };
        self.scores[mover] += self.ending;
        self.ending
    }
}

fn transposed(rows: &[Vec<u8>]) -> Vec<Vec<u8>> {
    (0..rows[0].len()).map(|col| rows.iter().map(|row| row[col]).collect()).collect()
}

fn settled(rows: &[Vec<u8>], closes: bool) -> Vec<Vec<u8>> {
    let mut columns = transposed(rows);
    for mut col in 0..columns.len() {
        while columns[col].iter().any(is_piece) {
            let shafts = columns[col].split_mut(|&symbol| symbol == b'#');
            shafts.for_each(|shaft| shaft.sort_by_key(is_piece));
            let tiles: Vec<usize> =
                (0..rows.len()).filter(|&row| is_piece(&columns[col][row])).collect();
            if col == 0
                || !closes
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
