//! A pack that is open for editing.

use super::*;

fn open(library: &Library, letters: &str) -> OpenPack {
    let pack = LinkedPack::new(About::titled("Set"), spelt(letters), true).unwrap();
    let file = library.add_pack(&pack).unwrap();
    library.open_pack(file, pack)
}

fn stored(library: &Library, pack: &OpenPack) -> LinkedPack {
    library.pack(pack.file().unwrap()).unwrap()
}

#[test]
fn each_edit_is_stored_and_undone() {
    let home = Home::new();
    let library = home.library();
    for (edit, expected) in [
        (PackEdit::Move { from: 0, to: 3 }, "aGBRbY"),
        (PackEdit::Move { from: 5, to: 0 }, "YRaGBb"),
        (PackEdit::Remove(1), "RGBbY"),
        (PackEdit::Remove(2), "RaBbY"),
        (PackEdit::Duplicate(2), "RaGGBbY"),
        (PackEdit::StartChapter(3), "RaGChapter 3BbY"),
        (PackEdit::RaiseChapter(4), "RbYaGB"),
        (PackEdit::Type(Field::Chapter(4), "c".into()), "RaGBcY"),
        (PackEdit::Sort(vec![5.0, 0.0, 4.0, 3.0, 0.0, 1.0]), "RaBGbY"),
    ] {
        let mut pack = open(&library, "RaGBbY");
        pack.apply(edit.clone()).unwrap();
        assert_eq!(spelling(&stored(&library, &pack).entries()), expected, "{edit:?}");
        pack.undo().unwrap();
        assert_eq!(spelling(&stored(&library, &pack).entries()), "RaGBbY", "{edit:?}");
        pack.redo().unwrap();
        assert_eq!(spelling(pack.entries()), expected, "{edit:?}");
    }
}

#[test]
fn a_pack_with_only_a_title_is_kept_and_cannot_be_sent() {
    let home = Home::new();
    let library = home.library();
    let mut pack = library.new_pack("Me");
    assert_eq!(library.shelves(), [""; 0]);
    for title in ["W", "We", "Week"] {
        pack.apply(PackEdit::Type(Field::Title, title.into())).unwrap();
    }
    assert_eq!(library.shelves(), ["Week: "]);
    assert!(library.finished_pack(pack.file().unwrap()).is_err());
    let refusal = pack.apply(PackEdit::Type(Field::Title, "W".repeat(201))).unwrap_err();
    assert_eq!(refusal.to_string(), "title: over the limit of 200 characters");
    pack.undo().unwrap();
    assert_eq!((pack.pack().title(), pack.can_undo()), ("", false));
    assert_eq!(home.reports(), [""; 0]);
}

#[test]
fn many_edits_leave_one_earlier_version() {
    let home = Home::new();
    let library = home.library();
    let mut pack = open(&library, "RGB");
    for _ in 0..2 {
        pack.apply(PackEdit::Remove(0)).unwrap();
        library.store.flush();
    }
    let versions = library.trash().into_iter().map(|it| (it.is_deleted, it.item.levels().len()));
    assert_eq!(Vec::from_iter(versions), [(false, 3)]);
}

#[test]
fn undo_leaves_what_the_editor_and_another_window_did() {
    let (home, library, card) = with_pack();
    let other = home.library();
    let file = library.read().packs.remove(0).file;
    let mut pack = library.open_pack(file.clone(), library.pack(&file).unwrap());
    pack.apply(PackEdit::Create(level("New"))).unwrap();
    pack.apply(PackEdit::Move { from: 1, to: 0 }).unwrap();
    library.rename(card, "B");
    library.store.flush();
    other.apply(other.revision("Theirs", |slots| slots.push(level("Z").into()))).unwrap();
    pack.refresh(stored(&library, &pack));
    pack.undo().unwrap();
    assert_eq!(library.shelves(), ["My levels: B, New", "Theirs: B, Z, New"]);
}

#[test]
fn undo_knows_a_level_that_the_editor_has_made_the_users_own() {
    let home = Home::new();
    let library = home.library();
    let mut pack = open(&library, "R");
    pack.apply(PackEdit::Add(vec![level("Theirs").into()])).unwrap();
    pack.apply(PackEdit::Move { from: 1, to: 0 }).unwrap();
    library.rename(library.packed("Theirs"), "Mine");
    pack.refresh(stored(&library, &pack));
    let mut after = |step: fn(&mut OpenPack) -> Result<(), repop_core::ReadError>| {
        step(&mut pack).unwrap();
        library.shelves().remove(1)
    };
    let steps = [OpenPack::undo, OpenPack::undo, OpenPack::redo].map(&mut after);
    assert_eq!(steps, ["Set: , Mine", "Set: ", "Set: , Mine"]);
}
