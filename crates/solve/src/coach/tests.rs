use std::time::Duration;

use repop_core::level::{Game, Level};
use repop_core::play::{Seating, Setup};

use super::*;
use crate::Stop;
use crate::review::review;

/// A game and its coach, as a screen holds them.
struct Pupil {
    play: Play,
    coach: Coach,
}

impl Pupil {
    /// These boards are proven at once, so the review's hour is never waited for.
    fn reviewing(level: Level, moves: &[&str]) -> Self {
        let play = Play::new(Setup { level, seating: Seating::Solo }).unwrap();
        let (start, mut pupil) = (play.state().clone(), Self { play, coach: Coach::default() });
        pupil.make(moves);
        let events = pupil.play.events(pupil.play.tip());
        let outlooks =
            review(&start, &events, Duration::from_secs(3600), &Stop::default(), |_, _| {});
        Self { coach: Coach::new(&pupil.play, outlooks), ..pupil }
    }

    fn of_row(row: &str, moves: &[&str]) -> Self {
        Self::reviewing(Level::new(Game::SameGame, &[row]).unwrap(), moves)
    }

    fn apply(&mut self, change: &PlayChange) {
        self.play.apply(change).unwrap();
        if self.coach.follow(&self.play) {
            self.coach.learn(&self.play, Outlook::of(self.play.state(), &Stop::default()));
        }
    }

    fn make(&mut self, moves: &[&str]) -> &mut Self {
        for event in moves {
            self.apply(&PlayChange::Move { event: event.parse().unwrap(), ms: None });
        }
        self
    }

    fn press(&mut self, label: &str) -> &mut Self {
        let steps = self.coach.talk(&self.play).unwrap().steps;
        let &(_, step) = steps.iter().find(|(it, _)| *it == label).expect(label);
        self.coach.take(step, &self.play).iter().for_each(|change| self.apply(change));
        self
    }

    #[track_caller]
    fn hears(&mut self, words: &str) -> &mut Self {
        let Talk { headline, detail, .. } = self.coach.talk(&self.play).unwrap();
        let said = format!("{headline}. {detail}");
        assert!(said.starts_with(words), "{said}");
        self
    }
}

/// All six reds together score 16. The first move here leaves four, and the second strands one.
fn lost() -> Pupil {
    Pupil::of_row("RRGGRRRBBR", &["pop 0 0", "pop 0 2", "pop 0 0", "pop 0 0"])
}

#[test]
fn a_lost_game_is_cleared_by_trying_again_and_stays_as_it_was() {
    let mut pupil = lost();
    let (end, before) = (pupil.play.tip(), pupil.play.replay(pupil.play.tip(), "Ada"));
    pupil.hears("Review: 1,016 was possible. Move 2 lost the level. There are 2 mistakes");
    pupil.press("Show me why").hears("Move 2 lost the level (1 of 2). The better move can still");
    assert_eq!(pupil.play.state().board().rows(), ["GGRRRBBR.."]);
    assert_eq!(pupil.coach.contrast(&pupil.play).unwrap()[0], ["pop 0 2".parse().unwrap()]);

    pupil
        .press("Try it again")
        .hears("Play move 2 again. The level can still be cleared, with 1,004.");
    assert_eq!(pupil.coach.contrast(&pupil.play), None);
    pupil.make(&["pop 0 2"]).hears("That is the move that was played").press("Try it again");
    pupil.make(&["pop 0 0"]).hears("Good: no better move was found");
    pupil.make(&["pop 0 0"]).hears("That move loses the level").press("Try it again");
    pupil.hears("Play move 3 again").press("Show me").hears("Move 3 lost the level. ");
    pupil.make(&["pop 0 3", "pop 0 0"]);
    pupil.hears("Cleared, with 1,004. The first time: 0 in 4 moves, stuck.");

    assert_eq!(pupil.play.assists(pupil.play.tip()).hints(), 2);
    assert_eq!(pupil.play.replay(end, "Ada"), before);
    pupil.press("Next").hears("Move 1 lost 12 points (2 of 2). The better move leads to 1,016, and the played one to 1,004");
    assert_eq!(pupil.press("Done").play.history().cursor(), end);
    assert_eq!(pupil.coach.talk(&pupil.play), None);
}

#[test]
fn a_try_is_measured_against_the_best_move_and_the_played_one() {
    // Seven reds together score 25. Without the two on the left they score 9, and without the three, 4 + 1.
    let mut pupil = Pupil::of_row("RRGGRRBBRRR", &["pop 0 8"]);
    pupil.press("Show me why").hears("Move 1 lost 20 points. ");
    pupil
        .make(&["pop 0 0"])
        .hears("Better, but it still loses 16 points. The level can still be cleared, with 1,009.");
    pupil.press("Try it again").press("Better line");
    assert_eq!(pupil.play.result(pupil.play.tip()), "1,025 in 3 moves, cleared");
    assert!(pupil.play.assists(pupil.play.tip()).solver());
}

#[test]
fn a_try_that_plays_on_after_losing_the_level_goes_back_to_where_it_lost_it() {
    let mut pupil = lost();
    pupil.press("Show me why").make(&["pop 0 0", "pop 0 0", "pop 0 0"]);
    pupil.hears("No moves left, with 0. The solver finds no way to clear it after move 3.");
    assert_eq!(pupil.press("Try it again").play.state().board().rows(), ["RRRBBR...."]);
}

#[test]
fn a_swap_and_its_shot_are_one_move() {
    let file = r#"{"format": "repop-level", "version": 1, "game": "bubble", "board": ["RRRRR"],
        "rules": {"queue": "RG", "shots": 2}}"#;
    let level = Level::from_json(file).unwrap();
    let mut pupil = Pupil::reviewing(level, &["swap", "shoot 0"]);
    pupil.press("Show me why").hears("Move 1 lost");
    assert_eq!((pupil.play.history().cursor(), pupil.coach.mistakes().len()), (Node::ROOT, 1));
    pupil.make(&["swap"]).hears("Play move 1 again");
    pupil.make(&["swap", "shoot 0"]).hears("Cleared");
}

#[test]
fn a_faultless_game_has_no_lesson_and_leaving_its_line_ends_the_talk() {
    let mut pupil = Pupil::of_row("RRGGRR", &["pop 0 2", "pop 0 0"]);
    pupil.hears("Review: 1,004 was possible. The solver found nothing better");
    assert!(pupil.coach.take(Step::Show(0), &pupil.play).is_empty());
    pupil.apply(&PlayChange::GoTo(Node::ROOT));
    pupil.make(&["pop 0 0"]);
    assert_eq!(pupil.coach.talk(&pupil.play), None);
}
