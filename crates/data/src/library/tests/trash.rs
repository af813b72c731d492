//! What is deleted or replaced comes back whole.

use std::fs;

use super::*;

impl Library {
    fn restore(&self, title: &str) {
        let trashed = self.trash().into_iter().find(|trashed| trashed.item.title() == title);
        self.apply(trashed.unwrap().restore).unwrap();
    }

    fn delete_pack(&self) {
        self.apply(LibraryChange::Delete(self.read().packs.remove(0).file)).unwrap();
    }

    fn deleted(&self) -> Vec<String> {
        let deleted = self.trash().into_iter().filter(|trashed| trashed.is_deleted);
        deleted.map(|trashed| trashed.item.title().to_owned()).collect()
    }
}

#[test]
fn a_restored_pack_follows_a_restored_level_that_has_its_edits() {
    let (_home, library, card) = with_pack();
    library.rename(card.clone(), "B");
    library.read();
    library.delete_pack();
    library.rename(card.clone(), "C");
    library.apply(LibraryChange::Delete(card.file().unwrap().clone())).unwrap();
    assert_eq!((library.shelves().len(), library.deleted().len()), (0, 2));
    ["Set", "C"].into_iter().for_each(|title| library.restore(title));
    assert_eq!(library.shelves(), ["My levels: C", "Set: C"]);
    library.edit(&card.origin, card.level).unwrap().apply(design::DesignChange::Undo).unwrap();
    assert_eq!(library.shelves(), ["My levels: B", "Set: B"]);
}

#[test]
fn an_earlier_version_comes_back_beside_the_pack_and_follows_its_level() {
    let (_home, library, card) = with_pack();
    library.apply(library.revision("Later", |_| {})).unwrap();
    library.rename(card, "B");
    library.restore("Set");
    let mut shelves = library.shelves();
    shelves.sort();
    assert_eq!(shelves, ["Later: B", "My levels: B", "Set: B"]);
}

#[test]
fn a_file_says_what_it_is_and_can_be_moved_back_by_hand() {
    let (home, library, card) = with_pack();
    library.apply(library.revision("../أسبوع: 1", |_| {})).unwrap();
    library.delete_pack();
    library.rename(card, "B");
    let names = library.store.list(Shelf::Trash, "", "").into_iter().map(|filed| filed.file.name);
    let name = names.into_iter().find(|name| name.contains(" deleted أسبوع-1 = ")).unwrap();
    let [from, to] = ["trash", "packs"].map(|it| home.folder.path().join(it).join(&*name));
    fs::rename(from, to).unwrap();
    assert_eq!(library.shelves(), ["My levels: B", "../أسبوع: 1: B"]);
}

#[test]
fn the_trash_of_an_earlier_release_is_told_apart() {
    let (home, library, card) = with_pack();
    let file = library.read().packs.remove(0).file;
    let trash = home.folder.path().join("trash");
    fs::create_dir(&trash).unwrap();
    // The oldest version had the plain name, and the pack that was deleted a numbered one.
    let oldest = fs::File::create(trash.join(&*file.name)).unwrap();
    let pack = Pack::new(About::titled("Oldest"), vec![level("A")]).unwrap();
    std::io::Write::write_all(&mut &oldest, pack.to_json().as_bytes()).unwrap();
    oldest.set_modified(std::time::UNIX_EPOCH).unwrap();
    let numbered = file.name.replace(".pack", "~0123456789abcdef.pack");
    fs::rename(library.store.path(&file), trash.join(numbered)).unwrap();
    library.rename(card, "B");
    assert_eq!((library.deleted(), library.trash().len()), (vec!["Set".to_owned()], 2));
    library.restore("Set");
    assert_eq!(library.shelves(), ["My levels: B", "Set: B"]);
}

#[test]
fn a_stored_trash_and_a_pack_with_no_levels_open_whole() {
    let home = thawed("data-folder-with-trash");
    let library = home.library();
    assert_eq!(library.shelves(), ["My levels: Pair", "Begun: "]);
    assert_eq!((library.deleted(), library.trash().len()), (vec!["Gone".to_owned()], 3));
    library.restore("Gone");
    library.rename(library.card("Pair", |origin| matches!(origin, Origin::Mine(_))), "Two");
    assert!(library.shelves().contains(&"Gone: Two".to_owned()));
    assert_eq!(home.reports(), [""; 0]);
}
