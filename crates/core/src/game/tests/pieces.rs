//! What version 2 of the rules adds.

use super::*;
use crate::board::Indent;

fn limited(moves: u32, rows: &[&str]) -> Level {
    Level::new(SameGameRules { moves, ..SameGameRules::default() }, rows).unwrap()
}

#[test]
fn gems_leave_by_the_floor_one_after_another_and_clear_the_level() {
    let (state, effects) = pop(&tiles(&["$.B", "$.G", "RRB"]), 2, 0);
    assert_eq!(state.board().rows(), ["B..", "G..", "B.."]);
    assert_eq!((state.outcome(), state.gems_left()), (Outcome::Cleared, Some(0)));
    assert_eq!((effects.move_points(), effects.ending()), (200, 1000));
    assert_eq!(effects.collected(), [Cell::new(0, 0), Cell::new(1, 0)]);
}

#[test]
fn a_gem_that_leaves_before_the_first_move_scores_nothing() {
    let state = tiles(&["$$.", "#RR"]);
    assert_eq!((state.gems_left(), state.score()), (Some(1), 0));
    assert_eq!(tiles(&["$RR"]).outcome(), Outcome::Cleared);
}

#[test]
fn a_group_breaks_crates_and_thaws_ice_but_a_blast_knocks_nothing() {
    let (state, effects) = pop(&tiles(&["2+..", "RR!X", "+G$3", "BYBY"]), 1, 0);
    assert_eq!(state.board().rows(), ["....", "....", "GG.3", "BYBY"]);
    assert_eq!(effects.broken(), [Cell::new(0, 1), Cell::new(2, 0)]);
    assert_eq!((effects.thawed(), effects.blasted().len()), (&[Cell::new(0, 0)][..], 3));
    assert_eq!(effects.move_points(), 100);
}

#[test]
fn only_tiles_pop_and_only_colours_need_clearing() {
    let state = tiles(&["XX11RR"]);
    assert_eq!(state.legal_moves(), [Event::Pop(Cell::new(0, 4))]);
    let ice = Cell::new(0, 2);
    assert_eq!(state.apply(Event::Pop(ice)), Err(IllegalMove::NotPoppable(ice)));
    assert_eq!(pop(&state, 0, 4).0.outcome(), Outcome::Stuck);
    assert_eq!(pop(&tiles(&["XXRR"]), 0, 2).0.outcome(), Outcome::Cleared);
}

#[test]
fn a_limit_ends_the_game_or_pays_for_the_moves_not_used() {
    let (stuck, effects) = pop(&State::new(&limited(1, &["RRRGGG22"])), 0, 0);
    // Five greens are left, two of them frozen.
    assert_eq!((stuck.outcome(), effects.move_points(), effects.ending()), (Outcome::Stuck, 1, -9));
    let duel = State::for_players(&limited(5, &["RRGG"]), 2).unwrap();
    let cleared = play(&duel, &["pop 0 0", "pop 0 0"]);
    assert_eq!((cleared.scores(), cleared.moves_left()), (&[0, 1090][..], Some(3)));
}

#[test]
fn a_shot_that_breaks_its_only_hold_falls_with_the_gem() {
    let (state, effects) = bubbles(&[Red], &[".+..G", "$..."]).apply(Event::Shoot(-110)).unwrap();
    assert_eq!((effects.broken(), effects.dropped().len()), (&[Cell::new(0, 1)][..], 2));
    assert_eq!((effects.move_points(), effects.ending()), (10 + 40 + 100, 1000 + 4 * 30));
    assert_eq!((state.board().rows()[0].as_str(), state.hand()), ("....G", None));
}

#[test]
fn ice_thaws_too_late_for_the_match() {
    let state = play(&bubbles(&[Red], &["R1.1R"]), &["shoot 0"]);
    assert_eq!((state.board().rows()[0].as_str(), state.score()), ("RRRRR", 0));
}

#[test]
fn red_is_dealt_when_only_gems_are_left() {
    assert_eq!(bubbles(&[], &["$X"]).hand(), Some(Hand { current: Red, next: Red }));
}

#[test]
fn every_second_miss_pushes_a_row_in() {
    let rules = BubbleRules { rows: 4, push: 2, queue: vec![Red], ..BubbleRules::default() };
    let state = play(&field(rules, &["$...$"]), &["shoot 0"]);
    assert_eq!(state.misses_until_push(), Some(1));
    let (state, effects) = state.apply(Event::Shoot(-330)).unwrap();
    assert_eq!(state.board().rows()[..3], ["RRRR", "$.R.$", "R..."]);
    assert_eq!((state.score(), effects.pushed().len()), (-80, 4));
    assert_eq!(state.misses_until_push(), Some(2));
}

#[test]
fn the_launcher_of_a_scrolling_field_follows_the_lowest_piece() {
    let depth = |scroll, filled: usize| {
        let (indent, equal_rows) = (Indent::Even, true);
        let rules = BubbleRules { rows: 30, scroll, indent, equal_rows, ..BubbleRules::default() };
        field(rules, &vec!["RG"; filled]).launch_depth().unwrap()
    };
    let depths = [depth(false, 1), depth(true, 1), depth(true, 10), depth(true, 29)];
    assert_eq!(depths, [30, 12, 15, 30]);
}

#[test]
fn a_queue_is_shown_as_far_as_the_last_shot() {
    let state = bubbles(&[Red, Green, Blue], &["Y...Y"]);
    assert_eq!(Vec::from_iter(state.upcoming()), [Blue, Red, Green]);
    assert_eq!(Vec::from_iter(play(&state, &["swap", "shoot 0"]).upcoming()), [Red, Green]);
    assert_eq!(bubbles(&[], &["RG"]).upcoming().count(), 0);
}
