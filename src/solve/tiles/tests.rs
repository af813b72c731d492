use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use super::playout::{Player, Playout};
use super::policy::Policy;
use super::*;
use crate::board::Colour;
use crate::level::{Grid, Level};

/// Boards up to `side`, with any rules, walls and holes, for one player or two.
fn game(side: usize) -> impl Strategy<Value = (SameGameRules, State)> {
    let scorings =
        [Scoring::MinusTwoSquared, Scoring::MinusOneSquared, Scoring::Pairs, Scoring::Linear];
    let rules =
        (any::<bool>(), select(&[2, 2, 3, 4][..]), select(scorings.to_vec()), any::<bool>())
            .prop_map(|(hex, min_group, scoring, penalty)| SameGameRules {
                grid: if hex { Grid::Hex } else { Grid::Square },
                min_group,
                scoring,
                clear_bonus: 77,
                moves: 0,
                penalty,
            });
    let symbols = select(&["RG", "RGB", "RGBYPOCMW", "RRRGGGWW.#", "RG...#"][..]);
    let sides = || prop_oneof![3 => 1..=side, 1 => Just(side)];
    let rows = (symbols, sides(), sides()).prop_flat_map(|(symbols, width, height)| {
        let symbol = select(symbols.chars().collect::<Vec<_>>());
        vec(vec(symbol, width).prop_map(String::from_iter), height)
    });
    (rules, rows, 1..=2_usize).prop_map(|(rules, rows, players)| {
        (rules, State::for_players(&Level::new(rules, &rows).unwrap(), players).unwrap())
    })
}

/// Plays a random game on the packed board and on `game` at once, comparing them after each move.
struct Shadowed<'a> {
    start: &'a State,
    seed: u64,
}

impl TileTask for Shadowed<'_> {
    type Output = ();

    fn run<M: Mask>(self, tiles: Tiles<M>) {
        let counts = self.start.board().colour_counts();
        let palette: Vec<_> = Colour::ALL.iter().filter(|it| counts[it.index()] > 0).collect();
        let mut rng = fastrand::Rng::with_seed(self.seed);
        let (mut state, mut node) = (self.start.clone(), tiles.root());
        while state.has_moves() {
            let mut firsts = Vec::new();
            tiles.each_move(&node, |spot, group| {
                let cells = state.board().group(tiles.field.cell(spot));
                assert_eq!(group.size, cells.len());
                firsts.push(Event::Pop(cells[0]));
            });
            let legal = state.legal_moves();
            assert!(firsts.len() == legal.len() && legal.iter().all(|it| firsts.contains(it)));

            let spot = tiles.random_move(&node, &mut rng).unwrap();
            node = tiles.play(&node, spot);
            state.advance(Event::Pop(tiles.field.cell(spot))).unwrap();

            let mut unpacked = Vec::new();
            for (mask, colour) in node.heap.colours.iter().zip(&palette) {
                let cells = (0..).map_while(|index| mask.nth(index)).map(|at| tiles.field.cell(at));
                unpacked.extend(cells.map(|cell| (cell, Some(**colour))));
            }
            unpacked.sort();
            let pieces = state.board().pieces().map(|(cell, piece)| (cell, piece.colour()));
            assert_eq!(unpacked, pieces.collect::<Vec<_>>());
            let ending = tiles.ending(&node);
            assert_eq!(ending.is_none(), state.has_moves());
            assert_eq!(node.earned + ending.unwrap_or(0), state.scores().iter().sum::<i64>());
        }
    }
}

/// Checks that playouts, which keep their groups from move to move, are whole legal games.
struct PlayedOut<'a>(&'a State);

impl TileTask for PlayedOut<'_> {
    type Output = ();

    fn run<M: Mask>(self, tiles: Tiles<M>) {
        let (policy, mut playout) = (Policy::uniform(), Playout::default());
        for saved in [None, Some(0)] {
            Player::new(&tiles, &tiles.root, saved, 1).play(&policy, &mut playout);
            let events: Vec<Event> =
                playout.moves.iter().flat_map(|&at| tiles.events(at)).collect();
            let end = self.0.after(&events).unwrap();
            assert!(!end.has_moves());
            assert_eq!(playout.value, end.scores().iter().sum::<i64>());
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn every_mask_agrees_with_the_rules((rules, start) in game(16), seed: u64) {
        for instructions in [Instructions::Fastest, Instructions::Portable] {
            pack(&rules, &start, Goal::Score, instructions, Shadowed { start: &start, seed });
        }
        let packing = Packing { rules: &rules, state: &start, goal: Goal::Score };
        Shadowed { start: &start, seed }.run(packing.tiles::<Medium>());
        if seed.is_multiple_of(8) {
            Shadowed { start: &start, seed }.run(packing.tiles::<Large>());
        }
    }

    #[test]
    fn a_playout_is_a_whole_game((rules, start) in game(18)) {
        if start.has_moves() {
            pack(&rules, &start, Goal::Score, Instructions::Fastest, PlayedOut(&start));
        }
    }
}

#[test]
fn each_mask_holds_a_board_up_to_its_edge() {
    let mut rng = fastrand::Rng::with_seed(1);
    for (width, height) in [(17, 3), (3, 17), (32, 4), (4, 32), (33, 2), (100, 3), (3, 100)] {
        let row = |_| (0..width).map(|_| ['R', 'G'][rng.usize(..2)]).collect();
        let rows: Vec<String> = (0..height).map(row).collect();
        let rules = SameGameRules::default();
        let start = State::new(&Level::new(rules, &rows).unwrap());
        pack(
            &rules,
            &start,
            Goal::Score,
            Instructions::Fastest,
            Shadowed { start: &start, seed: 1 },
        );
    }
}
