//! Nothing that the user made is lost: to a disk that refuses it, a second window, or a panic.

use std::path::PathBuf;

use super::*;

const NOT_SAVED: &str = "Some of your work is not saved yet";

/// Puts a file where this folder should be, so that nothing can be written in it.
fn obstruct(user: &User, folder: &str) -> PathBuf {
    let obstacle = user.home.path().join(folder);
    std::fs::write(&obstacle, "").unwrap();
    obstacle
}

fn copied(user: &User) -> Item {
    repop_formats::read(&user.clipboard).remove(0).unwrap()
}

#[test]
fn work_that_the_disk_refused_is_saved_later_whichever_screen_is_showing() {
    let mut user = User::new();
    let obstacles = ["designs", "packs", "contests"].map(|folder| obstruct(&user, folder));
    user.click("New level")
        .click("Tiles that pop in groups")
        .fill("title", "Drawn")
        .click("Levels");
    user.make_pack("Gathered");
    user.click("Contests").click("New contest").fill("first field", "Weekly").click("Done");
    user.click("Contests").click("Levels").until("the bar", |user| user.mentions(NOT_SAVED));
    for obstacle in obstacles {
        std::fs::remove_file(obstacle).unwrap();
    }
    user.until("the saving", |user| !user.mentions(NOT_SAVED));
    user.second_window().see("Drawn").see("Gathered").click("Contests").see("Weekly");
}

#[test]
fn closing_asks_first_each_time_that_work_would_be_lost() {
    let mut user = playing(&sample());
    obstruct(&user, "games");
    user.tap(0, 0)
        .click("Levels")
        .see("Continue")
        .click("Random game")
        .fill("Seed to generate", "4321");
    user.close().click("Stay open").see("4321").close().see("Close and lose it");
    assert!(!user.has_left);
    user.click("Close and lose it").until("the end", |user| user.has_left);
}

#[test]
fn an_import_is_saved_without_an_edit() {
    let mut user = User::new();
    user.click("New level").click("Tiles that pop in groups").see("Test play");
    user.paste("Quarry\nred,gem,red\nred,crate,red").click("Import level").see("Quarry");
    assert_eq!(drawn(&user).rows(), ["R$R", "R+R"]);
    user.click("Levels").see("My levels").see("Quarry");
}

#[test]
fn my_own_page_is_the_pack_that_i_have() {
    let solved = sample().with_solution(cleared().events().collect::<Vec<_>>().into());
    let pack = Item::Pack(Pack::new(About::titled("Set"), vec![solved]).unwrap());
    let mut user = User::new();
    user.paste(&pack.to_json()).see("Set");
    let options = repop_web::Options { hints: true, dailies: false };
    user.paste(&repop_web::html(&pack.without_solutions(), options));
    user.see("The library already has Set.");
}

#[test]
fn a_second_window_acts_on_what_the_first_has_changed() {
    let mut first = playing(&sample());
    first.click("Edit level").fill("title", "Mine").click("Levels").see("My levels");
    first.make_pack("Set").see("Set");
    let mut second = first.second_window();
    second.see("Set");
    first.click("Continue").fill("title", "Revised").click("Levels").see("Revised");
    first.click("Edit").fill("pack title", "Renamed").click("Levels").see("Renamed");

    second.click("Share").click("Copy code");
    assert_eq!(
        (copied(&second).title(), copied(&second).levels()[0].title()),
        ("Renamed", "Revised")
    );
    second.click("Not played").see("Saved as you play").see("Revised").click("Levels");
    first.key(Key::Command(',')).click("Dark").app.shared.store().flush();
    second.until("the library", |user| !user.app.cataloguing.is_running());
    second.event(iced::Event::Window(iced::window::Event::Focused));
    second.until("the theme", |user| user.app.shared.look.palette.is_dark);
}

#[test]
fn a_game_has_one_seal_however_often_it_is_shared() {
    let mut user = playing(&sample());
    user.tap(0, 0).tap(2, 0).tap(2, 0).click("Share").type_in("Me").click("Continue");
    let first = copied(user.click("Copy code"));
    assert_eq!(copied(user.click("Undo").click("Redo").click("Share").click("Copy code")), first);
    user.click("Levels").click("Replays").click("Watch").see("SameGame · replay by Me");
    assert_eq!(copied(user.click("Share").click("Copy code")), first);
}

#[test]
fn a_kept_game_shows_when_it_was_played_and_not_when_it_was_copied() {
    let user = User::new();
    let folder = user.home.path().join("replays");
    std::fs::create_dir(&folder).unwrap();
    let stored =
        include_str!("../../../tests/stored/data-folder-v1/replays/34fcb8e659647b67.replay.json");
    let recorded: jiff::Timestamp =
        Replay::from_json(stored).unwrap().recorded().unwrap().parse().unwrap();
    std::fs::write(folder.join("copied.replay.json"), stored).unwrap();
    user.second_window().click("Replays").see(&crate::app::words::when(recorded));
}

#[test]
fn a_typo_in_a_stored_level_is_called_one() {
    let user = User::new();
    let file = user.home.path().join("levels/mine.level.json");
    std::fs::create_dir(file.parent().unwrap()).unwrap();
    std::fs::write(&file, sample().to_json().replace("title", "titel")).unwrap();
    let mut user = user.second_window();
    user.until("the cause", |user| user.mentions("titel"));
    assert!(!user.mentions("newer") && file.exists());
}

#[test]
fn after_a_panic_the_latest_item_can_be_set_aside_unread() {
    let mut user = User::new();
    let pack = Pack::new(About::titled("Culprit"), vec![sample()]).unwrap();
    user.paste(&pack.to_json()).see("Culprit");
    let restart = |user: &User| {
        std::fs::create_dir_all(user.home.path().join("logs")).unwrap();
        std::fs::write(user.home.path().join("logs/panic.log"), "A fault").unwrap();
        user.second_window()
    };
    restart(&user).see("A pack").key(Key::Named(Named::Escape)).see("Culprit");

    let mut user = restart(&user);
    user.see("A pack")
        .click("Set aside 1 item")
        .until("the news", |user| user.mentions("Set aside as"));
    let aside = user.home.path().join("damaged").read_dir().unwrap().next().unwrap().unwrap();
    assert_eq!(Pack::from_json(std::fs::read(aside.path()).unwrap()), Ok(pack));
    user.until("the library", |user| !user.app.cataloguing.is_running());
    assert!(!user.shows("Culprit"));
}
