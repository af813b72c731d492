//! Rounds, late entries and hosting, by clicks.

use repop_data::contest::Amendment;
use repop_data::store::ContestFile;

use super::*;

const CLEARING: [&str; 3] = ["pop 0 0", "pop 2 0", "pop 2 0"];
const ENTER: Key = Key::Named(Named::Enter);

fn code(player: &str) -> String {
    Item::Replay(replay(player, &CLEARING)).share_code()
}

/// A user with a contest whose round Week 1 has the sample level, and closes in a week.
fn organising() -> User {
    let mut user = User::new();
    user.click("Contests").click("New contest").fill("first field", "Club").click("Done");
    user.click("New round…").fill("first field", "Week 1").click("A week later").click("Done");
    user.clipboard = Item::Level(sample()).share_code();
    user.see("Add levels to Week 1").click("Paste a code").see("Sample is in Week 1.");
    user
}

#[test]
fn a_code_that_is_pasted_after_the_deadline_is_late_until_a_click_admits_it() {
    let mut user = organising();
    user.paste(&code("Ada")).see("1 player").click("Close now").see("Week 1 is closed.");
    user.paste(&format!("[17/12/2026, 08:00] Eve: {}", code("Eve")))
        .see("Left out 1 entry: 1 late.");
    user.click("1 entry · 1 late").see("It came after the deadline. “[17/12/2026, 08:00] Eve:”");
    user.click("Copy as text");
    assert!(user.clipboard.contains("Eve, 1,014 on Sample  it came after the deadline"));
    user.click("Admit").see("2 players").key(Key::Command('z')).see("1 player");
}

#[test]
fn hand_out_gives_one_round_and_new_levels_go_past_a_closed_one() {
    let mut user = organising();
    user.click("Close now").key(Key::Plain('s')).click("Add levels…").see("Add levels to Round 2");
    user.click("Fewest Moves").see("2 levels · 0 entries").click("Hand out").click("Copy code");
    let [Ok(Item::Level(level))] = &repop_formats::read(&user.clipboard)[..] else { panic!() };
    assert!(repop_core::daily::Daily::of(level).is_some() && level.par().is_some());
    user.click("Week 1").click("Hand out").click("Copy code");
    let [Ok(Item::Pack(pack))] = &repop_formats::read(&user.clipboard)[..] else { panic!() };
    assert_eq!((pack.title(), pack.levels()), ("Club: Week 1", &[sample()][..]));
}

#[test]
fn a_bad_time_keeps_the_form_and_says_why() {
    let mut user = organising();
    user.click("Edit…").fill("opening", "Friday").key(ENTER);
    user.until("the cause", |user| user.mentions("Opens: expected a date and a time"));
    user.fill("opening", "2999-01-01 10:00").key(ENTER).see("A round must close after it opens.");
    user.fill("deadline", "2999-01-02 10:00")
        .key(ENTER)
        .see("Opens 1 Jan 2999, 10:00")
        .see("Not open yet");
}

#[test]
fn two_windows_and_a_command_all_change_the_one_contest() {
    let mut user = organising();
    let mut other = user.second_window();
    other.click("Contests").click("Club").see("Week 1").paste(&code("Ada")).see("1 player");
    user.see("1 player").paste(&code("Bo")).see("2 players");
    other.see("2 players");
    let path =
        user.home.path().join("contests").read_dir().unwrap().next().unwrap().unwrap().path();
    let rename = Amendment::Rename("Renamed".to_owned());
    ContestFile::open(&path).unwrap().turn().unwrap().amend(&rename).unwrap();
    user.see("Renamed");
    User::new().drop_file(&path).see("Renamed").see("2 players");
}

#[test]
fn a_hosted_contest_shows_entries_as_they_come_and_ends_in_a_page_of_results() {
    let mut user = organising();
    user.click("Host").click("Try it on this computer only").click("Copy link");
    let link = user.clipboard.clone();
    let (address, invitation) = link.split_once('#').unwrap();
    let agent: ureq::Agent = ureq::Agent::config_builder().proxy(None).build().into();
    let post = |route, token: &str, body: &str| {
        let request = agent.post(format!("{address}api/{route}"));
        request.header("authorization", format!("Bearer {token}")).send(body).is_ok()
    };
    assert!(post("players", invitation, r#"{"name": "Zoë"}"#));
    user.until("the player", |user| user.mentions("1 player joined"))
        .click("Players…")
        .click("New link");
    let own = user.clipboard.strip_prefix(&format!("{address}#")).unwrap().to_owned();
    user.key(Key::Named(Named::Escape)).see("Hosting now").app.shared.store().flush();
    assert!(post("entries", &own, &code("Someone")));
    user.click("Club").click("Hosting").see("Zoë").see("1,014").click("Stop hosting").see("Host");

    let path = user.home.path().join("results.html");
    user.click("Week 1").click("Close now").click("Standings").click("Results page…");
    user.fill("first field", path.to_str().unwrap())
        .click("Save")
        .until("the page", |_| path.exists());
    assert!(std::fs::read_to_string(path).unwrap().contains(&code("Someone")));
}
