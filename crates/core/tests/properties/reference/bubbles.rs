//! Bubble Shooter.

use repop_core::board::Indent;
use repop_core::game::Outcome;
use repop_core::level::BubbleRules;

use super::{At, Cells, Graph, PALETTE, Shape, is_piece, random_deal};

pub struct Bubbles {
    rules: BubbleRules,
    pub board: Graph,
    width: i64,
    drawn_with_gems: bool,
    pub score: i64,
    pub outcome: Outcome,
    /// The letters of the current bubble and the next.
    pub hand: Vec<u8>,
    fired: i64,
    misses: u32,
    dealt: u64,
    pushed: u64,
}

impl Bubbles {
    pub fn new(rules: BubbleRules, rows: &[String]) -> Self {
        let even = rules.indent == Indent::Even;
        let board = Graph::new(rows, Shape::Bubbles(if even { 0 } else { 1 }));
        let mut game = Self {
            width: rows[0].len() as i64 + i64::from(even && !rules.equal_rows),
            drawn_with_gems: board.gems() > 0,
            rules,
            board,
            score: 0,
            outcome: Outcome::Playing,
            hand: Vec::new(),
            fired: 0,
            misses: 0,
            dealt: 0,
            pushed: 0,
        };
        for row in rows.len() as i64..=game.rules.rows.into() {
            game.board.rows.push(vec![b'.'; game.length(row)]);
        }
        game.drop_floaters();
        game.board.gone.clear();
        if game.board.goal_is_met(&game.rules.goal, 0, game.drawn_with_gems) {
            game.outcome = Outcome::Cleared;
        } else {
            game.hand = vec![game.deal(), game.deal()];
        }
        game
    }

    fn is_indented(&self, row: i64) -> bool {
        matches!(self.board.shape, Shape::Bubbles(indented) if row % 2 == indented)
    }

    fn length(&self, row: i64) -> usize {
        self.width as usize - usize::from(self.is_indented(row) && !self.rules.equal_rows)
    }

    fn colours_to_deal(&self) -> Vec<u8> {
        let (on_board, unmet) = (self.board.colours(), self.board.unmet(&self.rules.goal, 0));
        let counts = |&it: &u8| on_board.contains(&it) || unmet.contains(&char::from(it).into());
        let colours: Vec<u8> = PALETTE.iter().copied().filter(counts).collect();
        if colours.is_empty() { vec![b'R'] } else { colours }
    }

    fn deal(&mut self) -> u8 {
        self.dealt += 1;
        match self.rules.queue.len() {
            0 => random_deal(self.rules.seed.into(), self.dealt, &self.colours_to_deal()),
            length => self.rules.queue[(self.dealt as usize - 1) % length].letter() as u8,
        }
    }

    fn drop_floaters(&mut self) -> i64 {
        let pieces = self.board.find(is_piece);
        let top = pieces.iter().copied().filter(|&(row, _)| row == 0).collect();
        let hanging = self.board.reached(top, |_| true);
        self.board.remove(&(&pieces - &hanging))
    }

    fn depth(&self) -> i64 {
        i64::from(self.rules.rows) - self.fired.checked_div(self.rules.descend.into()).unwrap_or(0)
    }

    fn lowest(&self) -> i64 {
        self.board.find(is_piece).last().map_or(0, |&(row, _)| row)
    }

    pub fn landing(&self, aim: i64) -> At {
        let span = 16_000 * (self.width - 1) + 8000 * i64::from(self.rules.equal_rows);
        let depth = if self.rules.scroll {
            self.depth().min(12.max(self.lowest() + 6))
        } else {
            self.depth()
        };
        let position = |step: i64| {
            let unfolded = (span / 2 + step * aim).rem_euclid(2 * span);
            let x = 8000 + if unfolded <= span { unfolded } else { 2 * span - unfolded };
            (x, 13_856 * (depth + 1) - step * (1000 - aim.abs()))
        };
        let distance = |(x, y): (i64, i64), (row, col): At| {
            let indent = 8000 * i64::from(self.is_indented(row));
            (x - 8000 - 16_000 * col - indent).pow(2) + (y - 13_856 * row).pow(2)
        };
        let pieces = self.board.find(is_piece);
        let stops = |&point: &(i64, i64)| {
            point.1 <= 0 || pieces.iter().any(|&at| distance(point, at) < 13_120 * 13_120)
        };
        let stop = (1..).map(position).find(stops).unwrap();
        self.board.find(|_| true).into_iter().min_by_key(|&at| distance(stop, at)).unwrap()
    }

    /// Fires a shot, and gives the bonus for clearing, or 0.
    pub fn shoot(&mut self, aim: i64) -> i64 {
        let (at, letter, gems) = (self.landing(aim), self.hand.remove(0), self.board.gems());
        self.board.set(at, letter);
        self.fired += 1;
        let new = Cells::from([at]);
        let joined = self.board.reached(new.clone(), |symbol| symbol == letter || symbol == b'*');
        let matched = if joined.len() >= 3 { joined } else { Cells::new() };
        let popped = self.board.pop(&matched, &new, &(&matched | &new));
        let dropped = self.drop_floaters();
        self.score += 10 * popped + 20 * dropped + 100 * (gems - self.board.gems());
        if popped + dropped == 0 {
            self.miss();
        }

        if self.board.goal_is_met(&self.rules.goal, self.score, self.drawn_with_gems) {
            let bonus = 1000 + 30 * (i64::from(self.rules.shots) - self.fired);
            (self.outcome, self.hand, self.score) =
                (Outcome::Cleared, Vec::new(), self.score + bonus);
            return bonus;
        } else if self.board.find(is_piece).iter().any(|&(row, _)| row >= self.depth()) {
            self.outcome = Outcome::Overrun;
        } else if self.fired == i64::from(self.rules.shots) {
            self.outcome = Outcome::Stuck;
        }
        if self.rules.queue.is_empty() && !self.colours_to_deal().contains(&self.hand[0]) {
            self.hand[0] = self.deal();
        }
        let next = self.deal();
        self.hand.push(next);
        0
    }

    fn miss(&mut self) {
        self.misses += 1;
        let is_due = self.rules.push > 0 && self.misses.is_multiple_of(self.rules.push);
        if !is_due || self.lowest() == i64::from(self.rules.rows) {
            return;
        }
        self.board.shape = Shape::Bubbles(self.is_indented(0).into());
        let (seed, colours) = (u64::from(self.rules.seed) + 2_u64.pow(32), self.colours_to_deal());
        let deals = self.pushed + 1..=self.pushed + self.length(0) as u64;
        let row: Vec<u8> = deals.map(|k| random_deal(seed, k, &colours)).collect();
        self.pushed += row.len() as u64;
        self.score -= 20 * row.len() as i64;
        self.board.rows.pop();
        self.board.rows.insert(0, row);
    }
}
