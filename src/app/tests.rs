mod board;
mod calendar;
mod check;
mod coach;
mod contests;
mod editor;
mod import;
mod keeping;
mod packs;
mod rounds;
mod rule_sets;
mod scripts;
mod share;
mod sight;
mod user;
mod window;

use iced::keyboard::key::Named;
use repop_core::Item;
use repop_core::level::{About, Game, Level, Pack};
use repop_core::replay::{Recorder, Replay};

use super::keys::Key;
use user::User;

fn level(title: &str, rows: &[&str]) -> Level {
    Level::new(Game::SameGame, rows).unwrap().with_about(About::titled(title)).unwrap()
}

fn sample() -> Level {
    level("Sample", &["RGGB", "RRGB", "GGBB"])
}

fn replay(player: &str, moves: &[&str]) -> Replay {
    let mut recorder = Recorder::new(&sample(), &[player]).unwrap();
    moves.iter().for_each(|text| recorder.push(text.parse().unwrap()).unwrap());
    recorder.finish()
}

fn cleared() -> Replay {
    replay("A", &["pop 0 0", "pop 2 0", "pop 2 0"])
}

fn playing(level: &Level) -> User {
    let mut user = User::new();
    user.paste(&level.to_json()).see("Saved as you play");
    user
}

impl User {
    /// Makes a pack of the first level that is offered, and goes back to the library.
    fn make_pack(&mut self, title: &str) -> &mut Self {
        self.click("New pack").type_in(title).click("Add levels…").click("Add").click("Done");
        self.click("Levels")
    }
}

fn drawn(user: &User) -> &Level {
    user.app.screens.editor.as_ref().unwrap().level()
}

#[test]
fn a_game_is_played_to_its_end_saved_and_scored() {
    let mut user = playing(&sample());
    user.tap(0, 0)
        .tap(2, 0)
        .tap(2, 0)
        .see("14 from moves · Bonus +1,000")
        .see("Your first score here");
    user.click("Undo").see("2 / 3").click("Redo").click("Save replay");
    let path = user.home.path().join("out");
    user.fill("first field", "Me")
        .click("Continue")
        .see("Save as")
        .fill("first field", path.to_str().unwrap())
        .click("Save");
    let saved = path.with_extension("replay.json");
    user.until("the file", |_| saved.exists());
    let replay = Replay::from_json(std::fs::read(saved).unwrap()).unwrap();
    assert_eq!(
        (replay.verify().unwrap().scores(), replay.players()),
        (&[1014][..], &["Me".to_owned()][..])
    );
    user.click("Levels").see("best 1,014");
}

#[test]
fn bubbles_are_shot_where_the_pointer_is() {
    let mut user = playing(&Level::new(Game::Bubble, &["RR......"]).unwrap());
    // Three bubbles pop for 30, the clear earns 1,000, and each of 99 unused shots 30.
    assert!(!user.tap(0, 2).shows("4,000"), "the bubble is still in flight");
    user.see("Cleared").see("4,000");
}

#[test]
fn restart_keeps_the_old_line_and_leaving_keeps_both() {
    let mut user = playing(&sample());
    user.tap(0, 0)
        .click("Restart")
        .tap(0, 3)
        .click("1 in 1 move, unfinished")
        .see("Your line 2")
        .see("4 in 1 move, unfinished");
    user.click("Best line").click("Levels").click("Continue").see("1 in 1 move, unfinished");
}

#[test]
fn a_replay_in_a_message_is_verified_and_a_forged_one_is_not() {
    let mut user = User::new();
    user.paste(&format!("beat this: {} :)", repop_core::share::encode(&Item::Replay(cleared()))));
    user.see("Verified: 1,014 in 3 moves, cleared").key(Key::Named(Named::End)).see("3 / 3");
    user.paste(&cleared().to_json().replacen("pop 2 0", "pop 9 9", 1))
        .see("This replay is invalid")
        .see("0 / 1");
    user.click("Levels").until("the catalogue", |user| !user.app.cataloguing.is_running());
    assert!(user.app.shared.catalogue.replays.is_empty());
}

#[test]
fn hints_lead_to_what_they_promise_and_are_declared() {
    let mut user = playing(&level("Greens first", &["RRGGRR"]));
    user.click("Hint").see("With help, this line earns no stars");
    for (button, tiles) in [("Show me", 2), ("Hint", 4)] {
        user.click(button).see(&format!("Hint: pop these {tiles} tiles"));
        user.see("It leads to a score of 1,004. Space makes the move.")
            .key(Key::Named(Named::Space));
    }
    user.see("1,004").click("Share").click("Continue").click("Copy code");
    let [Ok(Item::Replay(sent))] = &repop_formats::read(user.clipboard.as_bytes())[..] else {
        panic!("{}", user.clipboard)
    };
    assert_eq!(sent.assists().unwrap().hints(), 2);
}

#[test]
fn the_computer_replies_and_undo_returns_to_the_users_turn() {
    let mut user = playing(&level("Duel", &["RRGGGBBYY"]));
    user.key(Key::Plain('m')).click("Normal").see("Your move").tap(0, 0).see("2 / 2");
    assert_eq!(user.app.screens.game.as_ref().unwrap().play().state().scores(), [0, 1]);
    user.click("Undo").see("0 / 2");
}

#[test]
fn a_newer_pack_replaces_the_old_one_or_joins_it() {
    let pack = |count| {
        let levels = [sample(), level("Two", &["RR"]), level("Three", &["GG"])];
        Pack::new(About::titled("Set"), levels[..count].to_vec()).unwrap().to_json()
    };
    let sizes = |user: &User| {
        user.app.shared.catalogue.packs.iter().map(|pack| pack.item.cards.len()).sum::<usize>()
    };
    let mut user = User::new();
    user.paste(&pack(1))
        .see("Set")
        .paste(&pack(2))
        .click("Replace")
        .until("2 levels", |user| sizes(user) == 2);
    user.click("Sample")
        .see("Saved as you play")
        .tap(0, 0)
        .tap(2, 0)
        .tap(2, 0)
        .click("Next level")
        .see("SameGame · level 2 of 2");
    user.paste(&pack(3)).click("Keep both").until("5 levels", |user| sizes(user) == 5);
}

#[test]
fn a_chat_full_of_codes_is_ranked_and_a_row_is_watched() {
    let entries = [cleared(), replay("B", &["pop 0 0"])];
    let chat: Vec<String> =
        entries.into_iter().map(|entry| repop_core::share::encode(&Item::Replay(entry))).collect();
    let mut user = User::new();
    user.paste(&chat.join("\nmine: "))
        .see("Added 1 entry. Left out 1 entry: 1 unfinished or for two players.")
        .see("1 ranked")
        .key(Key::Plain('1'))
        .click("1,014")
        .see("Verified: 1,014 in 3 moves, cleared");
}

#[test]
fn a_deleted_line_comes_back_with_undo() {
    let mut user = playing(&sample());
    user.tap(0, 0).tap(2, 0).key(Key::Named(Named::Delete)).see("0 / 0").see("Deleted a line.");
    user.key(Key::Command('z')).see("2 / 2");
}

#[test]
fn a_dropped_file_opens_and_a_bad_one_leaves_the_game_open() {
    let mut user = User::new();
    let (good, bad) = (user.home.path().join("my board.csv"), user.home.path().join("bad.json"));
    std::fs::write(&good, "Dropped\r\n0;0;1\r\n1;1;1\r\n").unwrap();
    std::fs::write(&bad, sample().to_json().replace("RRGB", "RRG")).unwrap();
    let cause = "board: row 1 has 3 cells, and should have 4";
    // Digits can be read in more than one way, so it asks first.
    user.drop_file(&good)
        .see("Cancel")
        .key(Key::Named(Named::Enter))
        .see("Dropped")
        .see("Saved as you play")
        .drop_file(&bad);
    user.see(&format!("Cannot read {}: {cause}.", bad.display())).see("Dropped");
}

#[test]
fn a_level_of_mine_stays_one_card_and_its_pack_follows_it() {
    let mut user = playing(&sample());
    user.click("Edit level").fill("title", "Mine").click("Levels").see("My levels");
    user.make_pack("Set").see("Set");
    user.click("Continue").see("Test play").tap(0, 1).click("Levels");
    user.until("the revision", |user| {
        user.app.shared.catalogue.packs[0].item.cards[0].level.rows()[0] == "RRGB"
    });
    assert_eq!(user.app.shared.catalogue.designs.len(), 1);
}

#[test]
fn settings_are_kept() {
    let mut user = User::new();
    user.key(Key::Command(',')).click("Dark").app.shared.store().flush();
    let (again, _) = super::App::new(user.home.path(), None);
    assert!(again.shared.look.palette.is_dark);
}

#[test]
fn a_pack_that_shares_one_level_is_another_pack_with_its_own_order() {
    let mut user = User::new();
    let first = user.app.shared.catalogue.collections[0].cards[0].level.clone();
    for (title, levels) in
        [("Mine", vec![first.clone()]), ("Theirs", vec![first.clone(), sample()])]
    {
        user.paste(&Pack::new(About::titled(title), levels).unwrap().to_json()).see(title);
    }
    user.click(first.title()).see("SameGame · level 1 of 2 · level by Repop");
}

#[test]
fn space_makes_the_hinted_move_wherever_the_pointer_is() {
    let mut user = playing(&level("Greens first", &["RRGGRRB"]));
    user.click("Hint")
        .click("Show me")
        .see("Hint: pop these 2 tiles")
        .tap(0, 6)
        .key(Key::Named(Named::Space));
    assert_eq!(user.app.screens.game.as_ref().unwrap().play().state().board().rows(), ["RRRRB.."]);
}

#[test]
fn a_game_that_is_asked_for_twice_opens_once() {
    let mut user = playing(&sample());
    user.tap(0, 0).click("Levels").see("Continue");
    let file = user.app.shared.catalogue.games[0].file.clone();
    let open = || super::Message::Open(super::Target::StoredGame(file.clone()));
    for clicks in [2, 1] {
        user.send(std::iter::repeat_with(open).take(clicks));
        user.see("1 / 1");
        assert_eq!(user.app.screens.game.as_ref().unwrap().play().file(), Some(&file));
    }
}

#[test]
fn a_lost_level_is_tried_again_with_one_key_and_a_better_game_is_a_new_best() {
    let mut user = playing(&level("Trap", &["RRGGRB"]).with_stars(Some([-5, 0, 10])).unwrap());
    user.tap(0, 0).tap(0, 0).see("No moves left").see("0 from moves · Penalty -2");
    user.see("Your first score here\n2 more for the next star")
        .key(Key::Named(Named::Enter))
        .see("0 / 2");
    user.tap(0, 2).tap(0, 0).see("A new best, by 2\n10 more for the next star");
}

#[test]
fn a_level_that_is_over_before_it_starts_says_why() {
    let mut user = playing(&Level::new(Game::Bubble, &["....", "RRG"]).unwrap());
    user.see("This level is over before it starts");
}

#[test]
fn a_random_game_remembers_how_the_last_was_made() {
    let mut user = User::new();
    user.key(Key::Command('r')).click("Two").fill("Width to generate", "4").click("Play");
    user.until("a game", |user| user.app.screens.game.is_some());
    let first = user.app.screens.game.as_ref().unwrap().play().level().id();
    user.key(Key::Command('r')).fill("Seed to generate", "123456").click("Play");
    let play = |user: &User| user.app.screens.game.as_ref().unwrap().play().level().clone();
    user.until("another", |user| play(user).id() != first);
    assert_eq!(play(&user).width(), 4);
    assert_eq!(user.app.screens.game.as_ref().unwrap().play().state().scores().len(), 2);
}

#[test]
fn todays_board_keeps_a_streak_and_gives_a_result_with_no_move_in_it() {
    let daily = repop_core::daily::Daily {
        series: repop_core::daily::Series::SameGame,
        date: super::shared::today(),
    };
    let mut user = User::new();
    for date in [daily.date, daily.date.yesterday().unwrap()] {
        let level = repop_core::daily::Daily { date, ..daily }
            .level()
            .with_stars(Some([-9_999, 9_998, 9_999]))
            .unwrap();
        let mut recorder = Recorder::new(&level, &["Me"]).unwrap();
        while let Some(&event) = recorder.state().legal_moves().first() {
            recorder.push(event).unwrap();
        }
        user.app.shared.store().keep_replay(recorder.finish(), false);
    }
    user.paste(&sample().to_json())
        .see("Saved as you play")
        .click("Levels")
        .click("Progress")
        .see("Best streak: 2 days")
        .click("Copy result");
    let lines: Vec<&str> = user.clipboard.lines().collect();
    assert_eq!(
        (lines[0], lines[2]),
        (&*format!("Repop · Daily SameGame {}", daily.date), "Streak: 2 days")
    );
    assert!(
        lines[1].starts_with("★☆☆ ") && !user.clipboard.contains("repop1:"),
        "{}",
        user.clipboard
    );
}

#[test]
fn closing_waits_for_a_file_that_is_being_saved() {
    let mut user = playing(&sample());
    let path = user.home.path().join("game.gif");
    user.tap(0, 0).click("Share").click("Continue").click("GIF of this game…");
    user.fill("first field", path.to_str().unwrap()).click("Save");
    user.until("the saving", |user| user.app.dialog.is_none())
        .close()
        .until("the end", |user| user.has_left);
    assert!(std::fs::read(path).unwrap().starts_with(b"GIF89a"));
}

#[test]
fn the_window_keeps_the_size_that_it_was_given() {
    use super::frame;
    let (mut user, size) = (User::new(), iced::Size::new(1000.0, 700.0));
    user.event(iced::Event::Window(iced::window::Event::Resized(size)));
    user.until("the size", |user| {
        frame::first_size(&super::settings::Settings::of(user.app.shared.store()).unwrap()) == size
    });
}

#[test]
fn the_search_keeps_the_focus_as_its_results_grow() {
    let mut user = User::new();
    user.key(Key::Command('f')).type_in("sunken");
    for _ in 0..6 {
        user.key(Key::Named(Named::Backspace));
    }
    assert!(user.type_in("gravity").see("Gravity").shows("gravity"));
}

#[test]
fn an_error_stays_behind_on_its_own_screen() {
    let mut user = playing(&sample());
    user.paste("{").until("the error", |user| user.mentions("Cannot read"));
    assert!(!user.paste(&level("Next", &["RR"]).to_json()).see("Next").mentions("Cannot read"));
}
