//! The board of a game: its goals, touch, and a tall field.

use iced::touch::{self, Finger};
use iced::{Event, mouse};
use repop_core::board::Colour;
use repop_core::event::Event as Move;
use repop_core::level::{BubbleRules, SameGameRules};

use super::user::Gesture;
use super::*;

const DOWN: Gesture =
    |position| Event::Touch(touch::Event::FingerPressed { id: Finger(1), position });
const SLIDE: Gesture =
    |position| Event::Touch(touch::Event::FingerMoved { id: Finger(1), position });
const UP: Gesture = |position| Event::Touch(touch::Event::FingerLifted { id: Finger(1), position });
const SECOND: Gesture =
    |position| Event::Touch(touch::Event::FingerPressed { id: Finger(2), position });
const SECOND_UP: Gesture =
    |position| Event::Touch(touch::Event::FingerLifted { id: Finger(2), position });
const WHEEL_UP: Gesture = |_| {
    Event::Mouse(mouse::Event::WheelScrolled {
        delta: mouse::ScrollDelta::Lines { x: 0.0, y: 100.0 },
    })
};

fn moves(user: &User) -> Vec<Move> {
    let play = user.app.screens.game.as_ref().unwrap().play();
    play.events(play.history().cursor())
}

#[test]
fn a_finger_pops_where_it_lifts_unless_it_slides_off_or_a_second_joins_it() {
    let mut user = playing(&level("Row", &["RRGGBB"]));
    let (red, green, outside) = ((0.1, 0.5), (0.4, 0.5), (0.4, -20.0));
    user.on_board(&[(red, DOWN), (outside, SLIDE), (outside, UP)]);
    user.on_board(&[(red, DOWN), (green, SECOND), (red, UP), (green, SECOND_UP)]);
    assert_eq!(moves(&user), []);
    user.on_board(&[(red, DOWN), (green, SLIDE), (green, UP)]);
    assert_eq!(moves(&user), ["pop 0 2".parse().unwrap()]);
}

#[test]
fn the_panel_counts_gems_moves_and_misses() {
    let rules = SameGameRules::default().moves(47);
    let mut user = playing(&Level::new(rules, &["$.$.", "RRGG"]).unwrap());
    user.see("GEMS LEFT").see("47").tap(1, 0).see("46");
    assert!(user.mentions("Bring every gem down"));

    let rules = BubbleRules::default().push(2).queue(vec![Colour::Red]);
    let mut user = playing(&Level::new(rules, &["GGBBGG"]).unwrap());
    user.see("TO COME").see("misses").key(Key::Named(Named::Space)).see("miss");
}

#[test]
fn looking_up_a_tall_field_aims_at_what_is_then_in_view() {
    let rules = BubbleRules::default().rows(60).scroll(true).equal_rows(true);
    let tall = Level::new(rules, &["RG......"; 54]).unwrap();
    let aim_after = |look: &dyn Fn(&mut User)| {
        let mut user = playing(&tall);
        look(&mut user);
        assert_eq!(moves(&user), []);
        user.click_board((0.85, 0.6));
        let [Move::Shoot(aim)] = moves(&user)[..] else { panic!("no shot was fired") };
        aim
    };
    // The point is 3.6 bubbles right of the launcher. It is 5.3 above it, or 43 from the top of the field.
    assert!((380..430).contains(&aim_after(&|_| {})));
    assert!((70..85).contains(&aim_after(&|user| _ = user.on_board(&[((0.5, 0.5), WHEEL_UP)]))));
    assert!((70..85).contains(&aim_after(&|user| _ = user.click_board((0.98, 0.02)))));
    assert!((200..250).contains(&aim_after(&|user| _ = user.key(Key::Plain('u')))));
}
