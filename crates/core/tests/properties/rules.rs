//! The rules of both games.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use proptest::prelude::*;
use proptest::sample::Index;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;
use repop_core::board::{Cell, Piece};
use repop_core::event::Event;
use repop_core::game::{Effects, Outcome, State};
use repop_core::level::Rules;
use repop_core::replay::Replay;

use crate::arbitrary::{self, any_file, bubble_file, choices, choose, level, samegame_file};
use crate::reference::bubbles::Bubbles;
use crate::reference::tiles::Tiles;
use crate::{reference, seeded};

/// Each step of a random game: the state before, the move, the state after and its effects.
fn steps(
    start: State,
    choices: Vec<Index>,
) -> impl Iterator<Item = (State, Event, State, Effects)> {
    choices.into_iter().scan(start, |state, choice| {
        let event = choose(state, choice)?;
        let (next, effects) = state.apply(event).unwrap();
        Some((std::mem::replace(state, next.clone()), event, next, effects))
    })
}

fn pieces(state: &State) -> BTreeMap<Cell, Piece> {
    state.board().pieces().collect()
}

fn at(cell: Cell) -> reference::At {
    (cell.row as i64, cell.col as i64)
}

/// Without this, a change to the generators could leave a rule untried and every test passing.
#[test]
fn the_random_games_bring_every_rule_into_play() {
    let mut runner = TestRunner::new(seeded(1));
    let mut seen = BTreeSet::new();
    for _ in 0..600 {
        let (file, choices) = (any_file(), choices()).new_tree(&mut runner).unwrap().current();
        for (before, _, after, effects) in steps(State::new(&level(&file)), choices) {
            let rules = &file["rules"];
            let happenings = [
                ("blast", !effects.blasted().is_empty()),
                ("crate", !effects.broken().is_empty()),
                ("ice", !effects.thawed().is_empty()),
                ("gem", !effects.collected().is_empty()),
                ("last gem", after.gems_left() == Some(0)),
                ("limit", after.moves_left() == Some(0)),
                ("quotas", after.quotas_left().is_some_and(|left| left.is_empty())),
                ("lone tile", effects.group_len() == 1),
                ("floor", rules["reach"] == "floor"),
                ("right", effects.moved().any(|(from, to)| to.col > from.col)),
                ("slide", rules["slide"] == true),
                ("top", rules["refill"] == "top" && effects.added().len() > 1),
                ("columns", rules["refill"] == "columns" && effects.added().len() > 1),
                ("earned", !before.rules().refills() && !effects.added().is_empty()),
                ("few left", after.outcome() == Outcome::Stuck && effects.ending() > 0),
                ("push", !effects.pushed().is_empty()),
                ("indent", rules["indent"] == "even"),
                ("equal_rows", rules["equal_rows"] == true),
                ("scroll", rules["scroll"] == true && before.board().height() > 14),
            ];
            let happened = happenings.into_iter().filter(|&(_, happened)| happened);
            seen.extend(happened.map(|(what, _)| format!("{} {what}", before.rules().game())));
        }
    }
    // The first seven in both games, the next eight with tiles, and the last four with bubbles.
    assert_eq!(seen.len(), 26, "{seen:?}");
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn replaying_a_file_gives_the_same_states((_, played) in arbitrary::game()) {
        let read = Replay::from_json(played.to_json()).unwrap();
        let start = |replay: &Replay| State::for_players(replay.level(), replay.players().len()).unwrap();
        let (mut first, mut second) = (start(&played), start(&read));
        for (one, other) in played.events().zip(read.events()) {
            (first, second) = (first.apply(one).unwrap().0, second.apply(other).unwrap().0);
            prop_assert_eq!(&first, &second);
        }
        let verified = read.verify().unwrap();
        prop_assert_eq!(verified.state(), &first);
    }

    #[test]
    fn samegame_follows_the_rules(file in samegame_file(), players in 1..=2_usize, choices in choices()) {
        let level = level(&file);
        let &Rules::SameGame(rules) = level.rules() else { unreachable!() };
        let start = State::for_players(&level, players).unwrap();
        let mut model = Tiles::new(rules, level.rows(), players);
        let seen = |state: &State| (state.board().rows(), state.scores().to_vec(), state.outcome());
        let expected = |model: &Tiles| (model.board.text(), model.scores.clone(), model.outcome());
        prop_assert_eq!(seen(&start), expected(&model));
        for (before, event, after, effects) in steps(start, choices) {
            let Event::Pop(cell) = event else { unreachable!() };
            let legal = model.moves().into_iter().map(|(row, col)| format!("pop {row} {col}"));
            prop_assert!(before.legal_moves().iter().map(Event::to_string).eq(legal));
            prop_assert_eq!(effects.ending(), model.pop(at(cell)));
            prop_assert_eq!(seen(&after), expected(&model));
        }
    }

    #[test]
    fn bubble_shooter_follows_the_rules(file in bubble_file(), choices in choices()) {
        let level = level(&file);
        let Rules::Bubble(rules) = level.rules() else { unreachable!() };
        let (start, mut model) = (State::new(&level), Bubbles::new(rules.clone(), level.rows()));
        let seen = |state: &State| {
            let hand = state.hand().into_iter().flat_map(|hand| [hand.current, hand.next]);
            let letters = Vec::from_iter(hand.map(|colour| colour.letter() as u8));
            (state.board().rows(), state.score(), state.outcome(), letters)
        };
        let expected = |model: &Bubbles| (model.board.text(), model.score, model.outcome, model.hand.clone());
        prop_assert_eq!(seen(&start), expected(&model));
        for (before, event, after, effects) in steps(start, choices) {
            if let Event::Shoot(aim) = event {
                let landing = effects.landing().unwrap();
                prop_assert!(!before.board().is_occupied(landing));
                prop_assert_eq!(at(landing), model.landing(aim.into()));
                prop_assert_eq!(effects.ending(), model.shoot(aim.into()));
            } else {
                model.hand.reverse();
            }
            prop_assert_eq!(seen(&after), expected(&model));
        }
    }

    #[test]
    fn advancing_gives_the_state_and_the_hash_that_applying_does(file in any_file(), choices in choices()) {
        let mut advanced = State::new(&level(&file));
        for (before, event, after, _) in steps(State::new(&level(&file)), choices) {
            prop_assert!(advanced.advance(Event::Shoot(901)).is_err());
            prop_assert_eq!(&advanced, &before);
            advanced.advance(event).unwrap();
            prop_assert!(HashSet::from([after]).contains(&advanced));
        }
    }

    #[test]
    fn effects_account_for_every_change(file in any_file(), choices in choices()) {
        for (before, _, after, effects) in steps(State::new(&level(&file)), choices) {
            let mut board = pieces(&before);
            board.extend(effects.landing().zip(before.hand().map(|hand| Piece::Coloured(hand.current))));
            let gems = Vec::from_iter(effects.collected().iter().map(|cell| board[cell]));
            prop_assert_eq!(gems, vec![Piece::Gem; (before.gems() - after.gems()) as usize]);
            for cell in effects.thawed() {
                let Piece::Ice(colour) = board[cell] else { panic!("{cell} holds no ice") };
                board.insert(*cell, Piece::Coloured(colour));
            }
            let broken = effects.broken().iter().map(|&cell| (cell, Piece::Crate));
            for (cell, piece) in effects.popped().iter().chain(effects.dropped()).copied().chain(broken) {
                prop_assert_eq!(board.remove(&cell), Some(piece));
            }
            board.retain(|cell, _| !effects.collected().contains(cell));
            let moved: Vec<_> = effects.moved().map(|(from, to)| (to, board.remove(&from).unwrap())).collect();
            board.extend(moved);
            for &(_, cell) in effects.added() {
                prop_assert_eq!(board.insert(cell, after.board().piece(cell).unwrap()), None);
            }
            if !effects.pushed().is_empty() {
                let lowered = board.into_iter().map(|(cell, piece)| (Cell::new(cell.row + 1, cell.col), piece));
                board = lowered.chain(effects.pushed().iter().copied()).collect();
            }
            prop_assert_eq!(board, pieces(&after));
            prop_assert_eq!(before.score() + effects.points(), after.score());
        }
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn the_legal_moves_reach_every_next_state(file in any_file()) {
        let state = State::new(&level(&file));
        let pops = (0..9).flat_map(|row| (0..9).map(move |col| Event::Pop(Cell::new(row, col))));
        let every = pops.chain((-901..=901).map(Event::Shoot)).chain([Event::Swap]);
        let result = |event| state.apply(event).ok().map(|(next, effects)| format!("{next:?} {effects:?}"));
        let listed: Vec<String> = state.legal_moves().into_iter().map(|event| result(event).unwrap()).collect();
        let distinct: BTreeSet<String> = every.filter_map(result).collect();
        prop_assert_eq!(listed.len(), distinct.len());
        prop_assert_eq!(BTreeSet::from_iter(listed), distinct);
    }
}
