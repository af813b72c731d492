use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use repop_core::level::{LeftBonus, Level, RuleSet, Scoring};

use super::*;
use crate::Stop;
use crate::budget::Meter;
use crate::plain::{Plain, SameGame};
use crate::stakes::Spread;

/// Boards up to `side`, with any rules, pieces, walls and holes, for one player or two.
fn game(side: usize) -> impl Strategy<Value = State> {
    use Scoring::{FewestMoves, FiveSquares, Linear, MinusTwoSquared, Pairs, Quadratic};
    let (square, hex) = (Grid::Square, Grid::Hex);
    let shapes = [
        (square, Close::Left),
        (square, Close::Right),
        (square, Close::None),
        (hex, Close::Left),
        (hex, Close::None),
    ];
    let choices = (
        select(shapes.to_vec()),
        select(&[1, 2, 2, 2, 3, 4][..]),
        select(&[MinusTwoSquared, Pairs, Linear, FiveSquares, Quadratic, FewestMoves][..]),
        any::<bool>(),
        select(&[0, 0, 0, 3, 12, 500][..]),
        select(&[Reach::Any, Reach::Any, Reach::Floor][..]),
        select(vec![vec![], vec![90, 0, 30]]),
    );
    let rules =
        choices.prop_map(|((grid, close), min_group, scoring, penalty, moves, reach, few)| {
            let rules = SameGameRules::default().grid(grid).close(close).reach(reach).moves(moves);
            let rules =
                rules.min_group(min_group).scoring(scoring).clear_bonus(77).penalty(penalty);
            rules.left_bonus(LeftBonus::new(&few).unwrap())
        });
    let symbols = select(
        &[
            "RG",
            "RGB",
            "RGBYPOCMW",
            "RRRGGGWW.#",
            "RG...#",
            "RRRRGGGG12!+X",
            "RRRRGGGG$+3",
            "RRRRRGGGGG$+19!X.#",
        ][..],
    );
    let sides = || prop_oneof![3 => 1..=side, 1 => Just(side)];
    let rows = (symbols, sides(), sides()).prop_flat_map(|(symbols, width, height)| {
        let symbol = select(symbols.chars().collect::<Vec<_>>());
        vec(vec(symbol, width).prop_map(String::from_iter), height)
    });
    (rules, rows, 1..=2_usize).prop_map(|(rules, rows, players)| {
        State::for_players(&Level::new(rules, &rows).unwrap(), players).unwrap()
    })
}

fn event(puzzle: &impl Puzzle<Move = Spot>, spot: Spot) -> Event {
    puzzle.events(spot).next().unwrap()
}

/// Plays a random game on the packed board and on `game` at once, comparing them after each move.
fn shadow<M: Mask>(packing: &Packing, tiles: &Tiles<M>, seed: u64) {
    let (root, goal) = (packing.state, packing.goal);
    let plain = Plain { root, goal, guide: SameGame::new(packing.rules, root, goal) };
    let mut rng = fastrand::Rng::with_seed(seed);
    let (mut state, mut node) = (root.clone(), tiles.root());
    while state.has_moves() {
        let mut firsts = Vec::new();
        tiles.each_group(&node.kinds, |group| {
            let cells = state.board().group(tiles.shape.cell(group.spot));
            assert_eq!(group.size, cells.len());
            firsts.push(Event::Pop(cells[0]));
        });
        let legal = state.legal_moves();
        assert!(firsts.len() == legal.len() && legal.iter().all(|it| firsts.contains(it)));

        let spot = tiles
            .random_group(&node.kinds, &mut tiles.handles(&node.kinds), &mut rng)
            .unwrap()
            .spot;
        node = tiles.play(&node, spot);
        state.advance(event(tiles, spot)).unwrap();

        let expected: Kinds<M> =
            packing.legend.encode(&shape::leftwards(state.board(), packing.rules));
        assert!(
            (0..KIND_BITS).all(|bit| (node.kinds[bit] ^ expected[bit]).is_empty()),
            "{state:?}"
        );
        // The two count groups in different ways, and only a packed board bounds the pops.
        if tiles.stakes.counts_moves() && state.has_moves() {
            continue;
        }
        assert_eq!(tiles.prospect(&node), plain.prospect(&state), "{state:?}");
    }
}

/// Checks that annealing, which splices games together, gives a whole legal one of the value it says.
fn anneal_briefly<M: Mask>(packing: &Packing, tiles: &Tiles<M>) {
    let mut search = Search::new(Meter::of_work(3_000, &Stop::default()));
    let line = tiles.anneal(&tiles.root, &[], &mut search, 0.5).unwrap();
    let line = tiles.anneal(&tiles.root, &line.moves, &mut search, 1.0).unwrap();
    let events: Vec<Event> = line.moves.iter().map(|&spot| event(tiles, spot)).collect();
    let end = packing.state.after(&events).unwrap();
    assert_eq!((packing.goal.value(&end), end.has_moves()), (line.value, false));
}

/// The keys of a random game, which differ if any position does.
struct Keys(u64);

impl Task for Keys {
    type Output = Vec<(u64, Prospect)>;

    fn run(self, puzzle: &impl Puzzle) -> Self::Output {
        let mut rng = fastrand::Rng::with_seed(self.0);
        let (mut node, mut keys) = (puzzle.root(), Vec::new());
        while puzzle.ending(&node).is_none() {
            let mut drawn = Vec::new();
            puzzle.expand(&node, 2, &mut rng, |step, _| drawn.push(step));
            node = puzzle.play(&node, drawn[0]);
            keys.push((puzzle.key(&node), puzzle.prospect(&node)));
        }
        keys
    }
}

fn goal(seed: u64) -> Goal {
    if seed.is_multiple_of(3) { Goal::Clear } else { Goal::Score }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn every_mask_agrees_with_the_rules(start in game(16), seed: u64) {
        let packing = Packing::of(&start, goal(seed)).unwrap();
        shadow(&packing, &packing.tiles::<Small>(), seed);
        match seed % 16 {
            0 => shadow(&packing, &packing.tiles::<Large>(), seed),
            1 => shadow(&packing, &packing.tiles::<Wide>(), seed),
            2..5 => shadow(&packing, &packing.tiles::<Medium>(), seed),
            _ => {}
        }
    }

    #[test]
    fn vector_instructions_change_nothing(start in game(16), seed: u64) {
        let packing = Packing::of(&start, goal(seed)).unwrap();
        prop_assert_eq!(packing.run_fastest(Keys(seed)), packing.run_portable(Keys(seed)));
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::with_cases(128) })]

    #[test]
    fn annealing_gives_a_whole_game(start in game(10), seed: u64) {
        let packing = Packing::of(&start, goal(seed)).unwrap();
        let tiles = packing.tiles::<Small>();
        if start.has_moves() && tiles.anneals {
            anneal_briefly(&packing, &tiles);
        }
    }
}

#[test]
fn each_mask_holds_a_board_up_to_its_edge() {
    let mut rng = fastrand::Rng::with_seed(1);
    for (width, height) in
        [(17, 3), (3, 17), (32, 4), (4, 32), (33, 2), (64, 3), (3, 64), (100, 3), (3, 100)]
    {
        let row = |_| (0..width).map(|_| ['R', 'G'][rng.usize(..2)]).collect();
        let rows: Vec<String> = (0..height).map(row).collect();
        let start = State::new(&Level::new(SameGameRules::default(), &rows).unwrap());
        let packing = Packing::of(&start, Goal::Score).unwrap();
        if width.max(height) <= Medium::SIDE {
            shadow(&packing, &packing.tiles::<Medium>(), 1);
            anneal_briefly(&packing, &packing.tiles::<Medium>());
        } else if width.max(height) <= Wide::SIDE {
            shadow(&packing, &packing.tiles::<Wide>(), 1);
        } else {
            shadow(&packing, &packing.tiles::<Large>(), 1);
        }
    }
}

#[test]
fn the_corners_and_the_highest_rows_are_those_that_the_eye_finds() {
    let level = Level::new(SameGameRules::default(), &["RGG", "RRB", "GBB"]).unwrap();
    let start = State::new(&level);
    let tiles = Packing::of(&start, Goal::Score).unwrap().tiles::<Small>();
    let columns = |mask: Small| [0, 1, 2].map(|col| mask.column(col));
    let corners = tiles.corners(&tiles.root.kinds);
    assert_eq!(columns(corners), [0b010, 0b101, 0]);
    assert_eq!(columns(corners.highest(1)), [0b010, 0b100, 0]);
}

#[test]
fn a_spread_is_what_the_eye_counts() {
    let level = Level::new(RuleSet::FewestMoves.rules(), &["RRGR", "RRGB", "BGGB"]).unwrap();
    let start = State::new(&level);
    let tiles = Packing::of(&start, Goal::Score).unwrap().tiles::<Small>();
    // Red and blue each lie in two separate runs of columns, and green in one.
    assert_eq!(tiles.spread(&tiles.root.kinds, 2), Spread { groups: 5, lone: 2, pops_needed: 5 });
}

#[test]
fn a_board_with_more_kinds_than_codes_is_not_packed() {
    let takes = |row| {
        let start = State::new(&Level::new(SameGameRules::default(), &[row]).unwrap());
        Packing::of(&start, Goal::Score).is_some()
    };
    assert!(takes("RRGBYPOCMW12345X"));
    assert!(!takes("RRGBYPOCMW12345X+"));
}

/// A beam is as wide as its nodes allow, so an effort would find other lines if these differed.
#[test]
fn the_size_of_a_node_is_the_same_with_any_instructions() {
    struct NodeBytes;

    impl Task for NodeBytes {
        type Output = usize;

        fn run(self, puzzle: &impl Puzzle) -> usize {
            puzzle.node_bytes()
        }
    }

    let start = State::new(&Level::new(SameGameRules::default(), &["RR"]).unwrap());
    let packing = Packing::of(&start, Goal::Score).unwrap();
    assert_eq!([packing.run_fastest(NodeBytes), packing.run_portable(NodeBytes)], [160; 2]);
}
