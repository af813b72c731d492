//! Rule sets, quotas and the fewest moves, on each screen.

use repop_core::board::Colour;
use repop_core::level::{Quota, Quotas, RuleSet};

use super::*;

fn played(user: &User) -> &Level {
    user.app.screens.game.as_ref().unwrap().play().level()
}

#[test]
fn an_author_picks_a_rule_set_and_then_types_a_quota() {
    let goal = Quotas::default().with(Quota::Crates, 1);
    let mut user =
        playing(&Level::new(RuleSet::Standard.rules().goal(goal), &["RR+", "GGR"]).unwrap());
    user.click("Edit level").click("Blast").see(RuleSet::Blast.help());
    assert!(!user.shows("Refill") && user.click("Show every option").shows("Refill"));
    user.fill("goal +", "2").see("Cannot be cleared");
    assert!(user.mentions("it asks for 2 crates"));
    user.fill("goal +", "0").see("Played for points");
    assert_eq!(drawn(&user).rules(), &RuleSet::Blast.rules().into());
}

#[test]
fn a_quota_counts_down_to_a_clear() {
    let goal =
        Quotas::from_iter([(Quota::Colour(Colour::Red), 17), (Quota::Colour(Colour::Green), 2)]);
    let level =
        Level::new(RuleSet::NoPenalty.rules().goal(goal), &["GGBB", "RRRR", "BYBY"]).unwrap();
    let mut user = playing(&level);
    user.see("17").tap(1, 0).see("13").tap(1, 0).see("✓");
}

#[test]
fn where_the_fewest_moves_win_the_screens_give_moves_and_the_par() {
    let level = Level::new(RuleSet::FewestMoves.rules(), &["R", "G", "R"]).unwrap();
    let mut user = playing(&level.with_stars(Some([996, 997, 998])).unwrap());
    assert!(!user.see("par 2").shows("SCORE"));
    user.tap(0, 0).tap(1, 0).tap(2, 0).see("3 moves").see("1 over the par of 2");
    user.click("Review").see("Review: 2 moves was possible").see("lost 1 move");
    user.click("Levels").see("best 3 moves");
}

#[test]
fn a_level_with_no_goal_ends_as_finished() {
    let mut user = playing(&Level::new(RuleSet::Blast.rules().moves(1), &["RR"]).unwrap());
    user.tap(0, 0).see("Finished").see("The game is kept under Replays. Undo still works.");
}

#[test]
fn a_random_game_takes_a_rule_set_with_its_usual_board() {
    let mut user = User::new();
    user.click("Random game").click("Floor").key(Key::Named(Named::Enter)).see("Saved as you play");
    let level = played(&user);
    assert_eq!((RuleSet::of(level.rules()), level.width()), (Some(RuleSet::Floor), 5));
    assert!(level.par().is_some());
}

#[test]
fn a_screenshot_gives_its_best_line_in_one_click() {
    let mut user = User::new();
    let picture = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/images/screenshot.png");
    user.drop_file(picture.as_ref()).see(RuleSet::FewestMoves.help()).click("Find the best line");
    user.until("the line", |user| user.mentions(" moves, cleared, with the solver"));
}

#[test]
fn the_last_level_of_a_chapter_leads_to_the_next_chapter_of_its_game() {
    let (_, first_steps) = crate::built_in::chapters().next().unwrap();
    let last = first_steps.last().unwrap();
    let mut user = playing(last);
    user.key(Key::Plain('f')).key(Key::Plain('f')).click("Next level");
    user.until("the next level", |user| played(user).title() == "Sweetheart");
}
