use repop_core::level::Game;
use repop_core::replay::Recorder;

use super::*;

fn small_game() -> Item {
    let mut recorder =
        Recorder::new(&Level::new(Game::SameGame, &["RRGG"]).unwrap(), &["Ada"]).unwrap();
    recorder.push_timed("pop 0 3".parse().unwrap(), Some(900)).unwrap();
    Item::Replay(recorder.finish())
}

#[test]
fn a_chat_gives_its_codes_whatever_else_it_holds() {
    let item = small_game();
    let code = item.share_code();
    let export = format!(r#"{{"channel": "repop-weekly", "messages": [{{"text": "{code}"}}]}}"#);
    let windows_1252 = [b"Zo\xeb: ", code.as_bytes()].concat();
    for chat in [export.as_bytes(), &windows_1252] {
        assert_eq!(read(chat), [Ok(item.clone())]);
    }
}

#[test]
fn a_code_in_a_note_never_stands_for_its_level() {
    let note = format!("Zoë: {}", small_game().share_code());
    let about = About { note, ..About::default() };
    let level = Level::new(Game::SameGame, &["BB"]).unwrap().with_about(about).unwrap();
    let file = level.to_json();
    assert_eq!(read(file.as_bytes()), [Ok(Item::Level(level))]);
    let windows_1252 = encoding_rs::WINDOWS_1252.encode(&file).0;
    assert!(matches!(read(&windows_1252)[..], [Err(_)]));
}
