//! The rules of both games.

use std::collections::{BTreeMap, BTreeSet};

use proptest::prelude::*;
use proptest::sample::Index;
use repop::board::{Cell, Piece};
use repop::event::Event;
use repop::game::{Effects, State};
use repop::level::Rules;
use repop::replay::Replay;

use crate::arbitrary::{self, any_file, bubble_file, choices, choose, level, samegame_file};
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

fn sorted_symbols(rows: &[String]) -> Vec<u8> {
    let mut symbols = rows.concat().into_bytes();
    symbols.sort_unstable();
    symbols
}

proptest! {
    #![proptest_config(seeded(300))]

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
    fn settling_follows_the_rule_and_loses_no_tile(file in samegame_file(), choices in choices()) {
        let level = level(&file);
        let start = State::new(&level);
        prop_assert_eq!(start.board().rows(), reference::settled(level.rows()));
        prop_assert_eq!(sorted_symbols(&start.board().rows()), sorted_symbols(level.rows()));
        for (before, event, after, _) in steps(start, choices) {
            let Event::Pop(cell) = event else { unreachable!() };
            let mut rows = before.board().rows();
            for popped in before.board().group(cell) {
                rows[popped.row].replace_range(popped.col..=popped.col, ".");
            }
            prop_assert_eq!(after.board().rows(), reference::settled(&rows));
            prop_assert_eq!(sorted_symbols(&after.board().rows()), sorted_symbols(&rows));
        }
    }

    /// A preview is `apply` with the new state thrown away.
    #[test]
    fn the_previewed_landing_cell_is_the_real_one(file in bubble_file(), choices in choices()) {
        for (before, event, _, effects) in steps(State::new(&level(&file)), choices) {
            if let (Event::Shoot(aim), Rules::Bubble(rules)) = (event, before.rules()) {
                let depth = rules.rows - before.fired().checked_div(rules.descend).unwrap_or(0);
                let landing = reference::landing(before.board(), depth.into(), aim.into());
                prop_assert_eq!(effects.landing(), Some(landing));
                prop_assert!(!before.board().is_occupied(landing));
            }
        }
    }

    #[test]
    fn effects_account_for_every_change(file in any_file(), choices in choices()) {
        for (before, _, after, effects) in steps(State::new(&level(&file)), choices) {
            let mut board = pieces(&before);
            board.extend(effects.landing().zip(before.hand().map(|hand| Piece::Coloured(hand.current))));
            for (cell, piece) in effects.popped().iter().chain(effects.dropped()) {
                prop_assert_eq!(board.remove(cell), Some(*piece));
            }
            let moved: Vec<_> = effects.moved().map(|(from, to)| (to, board.remove(&from).unwrap())).collect();
            board.extend(moved);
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
