use iced::keyboard::key::Named;
use repop_core::Item;
use repop_core::level::{About, Level, Pack};

use super::user::User;
use super::{level, playing, sample};
use crate::app::keys::Key;

fn proven() -> Level {
    level("Proven", &["RR"]).with_solution(Some(vec!["pop 0 0".parse().unwrap()]))
}

fn sharing(levels: Vec<Level>) -> User {
    let mut user = User::new();
    user.paste(&Pack::new(About::titled("Week"), levels).unwrap().to_json()).see("Week");
    user.click("Share").see("This pack");
    user
}

fn item_in(text: &str) -> Item {
    repop_formats::read(text.as_bytes()).remove(0).unwrap()
}

#[test]
fn a_pack_goes_as_a_page_without_its_solutions() {
    let mut user = sharing(vec![proven()]);
    assert!(
        !user.mentions("Nothing proves")
            && !user.mentions("too long")
            && !user.mentions("Copy link")
    );
    let path = user.home.path().join("week.html");
    assert!(user.mentions("An iPhone runs no attached page"));
    user.click("Off").click("Web page…").fill("first field", path.to_str().unwrap()).click("Save");
    user.until("the page", |_| path.exists());
    let page = std::fs::read_to_string(path).unwrap();
    assert!(page.starts_with("<!doctype html>") && page.contains(r#"data-hints="false""#));
    assert_eq!(item_in(&page).levels(), [proven().with_solution(None)]);
}

#[test]
fn a_link_goes_to_the_hosted_page_with_what_was_chosen() {
    let mut user = sharing(vec![proven()]);
    user.key(Key::Named(Named::Escape)).key(Key::Command(','));
    user.click("Its address, for links in Share").type_in("example.org/play.html");
    user.key(Key::Named(Named::Escape)).key(Key::Named(Named::Escape));
    user.click("Share").click("Include").click("Copy link");
    let code = user.clipboard.strip_prefix("https://example.org/play.html#").unwrap();
    assert_eq!(item_in(code).levels(), [proven()]);
    assert_eq!(user.mentions("before you close Repop"), !cfg!(any(windows, target_os = "macos")));
}

#[test]
fn a_long_code_and_a_level_with_no_proof_are_warned_of() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut row = |_| String::from_iter((0..80).filter_map(|_| random.choice(['R', 'G', 'B'])));
    let rows: Vec<String> = (0..80).map(&mut row).collect();
    let large = level("Large", &Vec::from_iter(rows.iter().map(String::as_str)));
    let mut user = sharing(vec![large, proven(), sample()]);
    assert!(user.see("Nothing proves that levels 1 and 3 can be cleared.").mentions("too long"));
}

#[test]
fn the_sharer_is_told_of_a_line_that_scores_more() {
    let mut user = playing(&sample());
    user.tap(0, 0).tap(2, 0).tap(2, 0).click("Restart").tap(0, 3).click("Share");
    user.type_in("Me").click("Continue");
    user.see("This game");
    assert!(user.mentions("Another of your lines scores more: 1,014"));
    user.click("Use that line");
    assert!(!user.mentions("Another of your lines"));
    user.key(Key::Named(Named::Enter));
    let Item::Replay(sent) = item_in(&user.clipboard) else { panic!("a game was copied") };
    assert_eq!(sent.verify().unwrap().scores(), [1014]);
}
