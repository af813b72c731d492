//! The calendar of daily boards.

use jiff::ToSpan;
use repop_core::daily::Series;

use super::*;
use crate::app::shared::today;

/// Pops the first group on offer until the game ends, and gives the number of moves.
fn play_out(user: &mut User) -> usize {
    let next = |user: &User| user.app.screens.game.as_ref()?.play().state().legal_moves().pop();
    let mut moves = 0;
    while let Some(repop_core::event::Event::Pop(cell)) = next(user) {
        user.tap(cell.row, cell.col);
        moves += 1;
    }
    moves
}

#[test]
fn a_past_day_is_played_and_shows_its_result_but_makes_no_streak() {
    let day = today().first_of_month().saturating_sub(1.month()).saturating_add(13.days());
    let mut user = User::new();
    user.click("Past days").click("Fewest Moves").click("Earlier");
    user.click("14").see(&format!("Daily Fewest Moves {day}"));
    let moves = play_out(&mut user);
    user.click("Levels").until("the result", |user| !user.app.cataloguing.is_running());
    user.click("Past days");
    user.see(&format!("{moves} moves"));
    assert_eq!(user.app.shared.catalogue.streak(Series::Fewest, day).longest, 0);

    user.click("Later").click("Today").see(&format!("Daily Fewest Moves {}", today()));
    play_out(&mut user);
    user.click("Levels").until("a streak", |user| user.mentions("1 day in a row"));
}
