mod cache;
mod editing;
mod trash;

use std::collections::HashSet;
use std::path::Path;

use repop_core::level::{About, Game, Level, Pack};
use repop_core::replay::{Assists, Recorder, Replay};

use super::*;
use crate::design::{self, Design, Edit, Property};
use crate::store::tests::Home;
use crate::store::{Filed, JOURNAL, Journal};

impl Home {
    fn library(&self) -> Library {
        Library { store: self.store() }
    }
}

fn level(title: &str) -> Level {
    let level = Level::new(Game::SameGame, &["RGGB", "RRGB", "GGBB"]).unwrap();
    level.with_about(About::titled(title)).unwrap()
}

fn retitle(design: &mut Journal<Design>, title: &str) {
    let title = Property::Title.parse(design.level(), title).unwrap();
    design.apply(design::DesignChange::Edit(Edit::Put(Property::Title, title))).unwrap();
}

fn pack_of(title: &str, slots: Vec<Slot>) -> Arc<LinkedPack> {
    let entries = slots.into_iter().map(Entry::Level).collect();
    LinkedPack::new(About::titled(title), entries, true).unwrap().into()
}

/// A level for each capital letter, and a chapter for each small one.
pub(super) fn spelt(letters: &str) -> Vec<Entry> {
    let entry = |letter: char| match letter.is_uppercase() {
        true => Entry::Level(Level::new(Game::SameGame, &[letter.to_string()]).unwrap().into()),
        false => Entry::Chapter(letter.to_string()),
    };
    letters.chars().map(entry).collect()
}

pub(super) fn spelling(entries: &[Entry]) -> String {
    let letter = |entry: &Entry| match entry {
        Entry::Level(slot) => slot.level.rows()[0].clone(),
        Entry::Chapter(title) => title.clone(),
    };
    entries.iter().map(letter).collect()
}

impl Library {
    fn read(&self) -> Catalogue {
        self.catalogue(&Catalogue::default())
    }

    /// A level of the user's, as its card.
    fn made(&self, title: &str) -> Card {
        retitle(&mut self.new_design(level("")), title);
        self.card(title, |origin| matches!(origin, Origin::Mine(_)))
    }

    fn card(&self, title: &str, is_wanted: impl Fn(&Origin) -> bool) -> Card {
        let collections = self.read().collections;
        let mut cards = collections.iter().flat_map(|collection| collection.cards.iter());
        cards.find(|card| card.level.title() == title && is_wanted(&card.origin)).unwrap().clone()
    }

    fn packed(&self, title: &str) -> Card {
        self.card(title, |origin| matches!(origin, Origin::Pack { .. }))
    }

    fn rename(&self, card: Card, title: &str) {
        retitle(&mut self.edit(&card.origin, card.level).unwrap(), title);
    }

    fn revision(&self, title: &str, edit: impl FnOnce(&mut Vec<Slot>)) -> LibraryChange {
        let stored = self.read().packs.remove(0);
        let mut slots = stored.item.linked.slots();
        edit(&mut slots);
        let (before, after) = (stored.item.linked.clone(), pack_of(title, slots));
        LibraryChange::RevisePack { file: stored.file, before, after }
    }

    /// Each collection but the built-in ones, as "Title: level, level". Only a pack keeps its order.
    fn shelves(&self) -> Vec<String> {
        let describe = |collection: &Collection| {
            let mut titles: Vec<_> =
                collection.cards.iter().map(|card| card.level.title()).collect();
            titles.sort_by_key(|&title| (!collection.is_ordered()).then_some(title));
            format!("{}: {}", collection.title, titles.join(", "))
        };
        let is_stored =
            |collection: &&Collection| !matches!(collection.id, CollectionId::BuiltIn(_));
        self.read().collections.iter().filter(is_stored).map(describe).collect()
    }

    fn packs_on(&self, shelf: Shelf) -> Vec<Pack> {
        let files = self.store.list(shelf, "", packs::ENDING).into_iter();
        let files = files.map(|filed| std::fs::read(self.store.path(&filed.file)).unwrap());
        files.map(|bytes| Pack::from_json(bytes).unwrap()).collect()
    }
}

/// A library with the level A, in the pack Set.
fn with_pack() -> (Home, Library, Card) {
    let home = Home::new();
    let library = home.library();
    let card = library.made("A");
    library.apply(LibraryChange::AddPack(pack_of("Set", vec![card.slot()]))).unwrap();
    (home, library, card)
}

#[test]
fn a_pack_follows_its_level_however_the_editor_ends_and_keeps_what_it_replaces() {
    let (home, library, card) = with_pack();
    let mut design = library.edit(&card.origin, card.level).unwrap();
    retitle(&mut design, "B");
    library.store.flush();
    assert_eq!(home.library().shelves(), ["My levels: B", "Set: B"]);
    let titles = [Shelf::Packs, Shelf::Trash]
        .map(|shelf| library.packs_on(shelf)[0].levels()[0].title().to_owned());
    assert_eq!(titles, ["B", "A"]);
}

#[test]
fn a_saved_copy_and_a_duplicate_are_levels_of_their_own() {
    let (_home, library, card) = with_pack();
    library.rename(Card { origin: Origin::Outside, ..card.clone() }, "From a file");
    let undo = library.apply(LibraryChange::Duplicate(card)).unwrap();
    library.rename(library.card("A (copy)", |_| true), "Twin");
    assert_eq!(library.shelves(), ["My levels: A, From a file, Twin", "Set: A"]);
    library.apply(undo).unwrap();
    assert_eq!(library.shelves(), ["My levels: A, From a file", "Set: A"]);
}

#[test]
fn a_deleted_level_is_edited_from_its_pack_as_the_same_level() {
    let (_home, library, card) = with_pack();
    library.rename(card.clone(), "B");
    library.apply(LibraryChange::Delete(card.file().unwrap().clone())).unwrap();
    assert_eq!(library.shelves(), ["Set: B"]);
    library.rename(library.packed("B"), "C");
    assert_eq!(library.shelves(), ["My levels: C", "Set: C"]);
}

#[test]
fn editing_from_a_pack_changes_it_only_if_it_is_the_users_own() {
    let home = Home::new();
    let library = home.library();
    let received = Pack::new(About::titled("Theirs"), vec![level("T")]).unwrap();
    library.receive_pack(&received, &library.read()).unwrap();
    library.rename(library.packed("T"), "Remix");
    assert_eq!(library.shelves(), ["My levels: Remix", "Theirs: T"]);
    library.apply(library.revision("Ours", |_| {})).unwrap();
    library.rename(library.packed("T"), "U");
    assert_eq!(library.shelves(), ["My levels: Remix, U", "Ours: U"]);
}

#[test]
fn two_windows_keep_each_others_changes_to_a_pack_even_through_undo() {
    let (home, one, card) = with_pack();
    let other = home.library();
    let stale = one.packed("A");
    let adding =
        one.revision("Set", |slots| slots.insert(0, Slot { level: level("First"), design: None }));
    other.apply(other.revision("Renamed", |slots| slots.push(other.made("Z").slot()))).unwrap();
    let undo = one.apply(adding).unwrap();
    other.rename(card, "B");
    other.read();
    one.rename(stale, "C");
    assert_eq!(one.shelves()[1], "Renamed: First, C, Z");
    other.apply(other.revision("Again", |_| {})).unwrap();
    one.apply(undo).unwrap();
    assert_eq!(one.shelves(), ["My levels: C, Z", "Again: C, Z"]);
}

#[test]
fn a_level_that_another_window_is_editing_is_not_deleted() {
    let (home, library, card) = with_pack();
    let mut design = library.edit(&card.origin, card.level.clone()).unwrap();
    let refusal =
        home.library().apply(LibraryChange::Delete(card.file().unwrap().clone())).unwrap_err();
    assert!(refusal.to_string().ends_with("it is open in another window"), "{refusal}");
    retitle(&mut design, "B");
    assert_eq!(library.shelves(), ["My levels: B", "Set: B"]);
}

#[test]
fn a_pack_that_arrives_is_new_or_known_or_like_another() {
    let home = Home::new();
    let library = home.library();
    let other = |rows, title| {
        Level::new(Game::SameGame, &[rows]).unwrap().with_about(About::titled(title)).unwrap()
    };
    let set = |b, last| Pack::new(About::titled("Set"), vec![level("A"), b, last]).unwrap();
    let first = set(other("RR", "B"), other("GG", "C"));
    let second = set(other("RRR", "B"), other("BB", "D"));
    let arrivals = [&first, &first, &second]
        .map(|pack| library.receive_pack(pack, &Catalogue::default()).unwrap());
    assert!(matches!(arrivals, [Arrival::Added { .. }, Arrival::Known, Arrival::Resembles(..)]));
    let Differences { added, changed, removed } = Differences::between(&first, &second);
    assert_eq!([added, changed], [[other("BB", "D")], [other("RRR", "B")]]);
    assert_eq!(removed, [other("GG", "C")]);
}

#[test]
fn only_the_users_own_unhelped_games_earn_a_best_score() {
    let home = Home::new();
    let (library, level) = (home.library(), level(""));
    let clearing = ["pop 0 0", "pop 2 0", "pop 2 0"].map(|text| text.parse().unwrap());
    let replay = |name: &str, assists| {
        let mut recorder = Recorder::new(&level, &[name]).unwrap();
        clearing.into_iter().for_each(|event| recorder.push(event).unwrap());
        recorder.declare(assists);
        recorder.finish()
    };
    let record = || (library.read().record(&level).best, library.read().record(&level).cleared);
    let forged = replay("forger", Assists::default()).to_json().replace("[1014]", "[9999]");
    library.store.keep_replay(Replay::from_json(forged).unwrap(), false);
    library.store.keep_replay(replay("borrower", Assists::default()), true);
    assert_eq!((record(), library.read().replays.len()), ((None, false), 1));
    library.store.keep_replay(replay("me", Assists::new(0, 1, false)), false);
    library.store.keep_replay(replay("me", Assists::new(0, 0, true)), false);
    assert_eq!(record(), (None, true));
    library.store.keep_replay(replay("me", Assists::new(9, 0, false)), false);
    assert_eq!(record(), (Some(1014), true));

    let delete = |kept: &Filed<_>| library.apply(LibraryChange::Delete(kept.file.clone())).unwrap();
    let undos: Vec<_> = library.read().replays.iter().map(delete).collect();
    assert_eq!(record(), (None, false));
    undos.into_iter().for_each(|undo| drop(library.apply(undo).unwrap()));
    assert_eq!(record(), (Some(1014), true));
}

/// One of two windows, which acts on what it last read.
#[derive(Default)]
struct Window {
    seen: Catalogue,
    editing: Option<Journal<Design>>,
    undos: Vec<LibraryChange>,
}

impl Window {
    fn act(&mut self, library: &Library, random: &mut fastrand::Rng) -> Option<()> {
        let title = random.u32(..).to_string();
        let lists = self.seen.collections.iter();
        let stored = lists.filter(|list| !matches!(list.id, CollectionId::BuiltIn(_)));
        let card =
            random.choice(stored.flat_map(|list| list.cards.iter()).collect::<Vec<_>>()).cloned();
        match random.u8(..14) {
            0 => self.editing = Some(library.new_design(level(""))),
            1 | 2 => self.editing = library.edit(&card.clone()?.origin, card?.level).ok(),
            3 | 4 => retitle(self.editing.as_mut()?, &title),
            5 => self.editing = None,
            6 | 7 => self.seen = library.catalogue(&self.seen),
            8 => {
                let level = Level::new(Game::SameGame, &["R".repeat(random.usize(2..4))]);
                let level = level.and_then(|level| level.with_about(About::titled(title)));
                library.receive_level(&level.unwrap(), &self.seen).unwrap();
            }
            _ => {
                let change = self.change(card, &title, random)?;
                self.undos.push(library.apply(change).ok()?);
            }
        }
        Some(())
    }

    fn change(
        &mut self,
        card: Option<Card>,
        title: &str,
        random: &mut fastrand::Rng,
    ) -> Option<LibraryChange> {
        let pack = random.choice(&self.seen.packs);
        let pack = pack.map(|pack| (pack.file.clone(), pack.item.linked.clone()));
        Some(match random.u8(..5) {
            0 if random.bool() => LibraryChange::Duplicate(card?),
            0 => LibraryChange::AddPack(pack_of(title, vec![card?.slot()])),
            1 | 2 => {
                let (file, before) = pack?;
                let mut slots = before.slots();
                slots.retain(|_| random.u8(..3) > 0);
                slots.push(card?.slot());
                random.shuffle(&mut slots);
                LibraryChange::RevisePack { file, before, after: pack_of(title, slots) }
            }
            3 if random.bool() => LibraryChange::Delete(card?.file()?.clone()),
            3 => LibraryChange::Delete(pack?.0),
            _ => self.undos.pop()?,
        })
    }
}

/// Every level and pack on these shelves, as JSON. A design holds every level that it has been.
fn held_on(library: &Library, shelves: &[Shelf]) -> HashSet<String> {
    let mut held = HashSet::new();
    for filed in shelves.iter().flat_map(|&shelf| library.store.list(shelf, "", "")) {
        if filed.file.name.ends_with(JOURNAL) {
            let design = Journal::<Design>::peek(&library.store, &filed.file).unwrap().unwrap();
            held.extend(design.history().states().map(|level| level.to_json()));
        } else if filed.file.name.ends_with(".json") {
            held.insert(std::fs::read_to_string(library.store.path(&filed.file)).unwrap());
        }
    }
    held
}

#[test]
fn whatever_two_windows_do_every_level_and_pack_is_in_the_library_or_the_trash() {
    let mut packs_trashed = 0;
    for seed in 0..6 {
        let (home, mut random) = (Home::new(), fastrand::Rng::with_seed(seed));
        let mut windows = [(); 2].map(|()| (Window::default(), home.library()));
        let witness = home.library();
        let mut ever = HashSet::new();
        for _ in 0..120 {
            let (window, library) = &mut windows[random.usize(..2)];
            window.act(library, &mut random);
            library.store.flush();
            ever.extend(held_on(&witness, &[Shelf::Designs, Shelf::Levels, Shelf::Packs]));
        }
        let left = held_on(&witness, &[Shelf::Designs, Shelf::Levels, Shelf::Packs, Shelf::Trash]);
        assert_eq!(ever.difference(&left).next(), None, "seed {seed}");
        assert_eq!(home.reports(), [""; 0], "seed {seed}");
        packs_trashed += witness.packs_on(Shelf::Trash).len();
    }
    assert!(packs_trashed > 20, "{packs_trashed}");
}

/// A copy of a frozen data folder.
fn thawed(name: &str) -> Home {
    let (home, frozen) =
        (Home::new(), Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/stored").join(name));
    for entry in walkdir::WalkDir::new(&frozen).min_depth(1) {
        let path = entry.unwrap().into_path();
        let copy = home.folder.path().join(path.strip_prefix(&frozen).unwrap());
        if path.is_dir() { std::fs::create_dir(copy) } else { std::fs::copy(path, copy).map(drop) }
            .unwrap();
    }
    home
}

#[test]
fn a_data_folder_of_the_first_release_opens_whole() {
    let home = thawed("data-folder-v1");
    let library = home.library();
    let sorted = |mut shelves: Vec<String>| {
        shelves.sort();
        shelves
    };
    let received = ": Short fuse, First steps";
    let expected = [received, "Both: Pair, Bowl", "My levels: Bowl, Pair", "Opened levels: Forks"];
    assert_eq!(sorted(library.shelves()), expected);
    assert_eq!(library.store.settings()["name"], "Author");

    let (catalogue, bowl) = (library.read(), library.packed("Bowl"));
    let games = catalogue.games.iter().map(|game| {
        format!("{}: {} in {}", game.item.level.title(), game.item.moves, game.item.lines)
    });
    assert_eq!(sorted(games.collect()), ["Bowl: 3 in 2", "Forks: 1 in 2", "Pair: 1 in 1"]);
    // It was played with a hint, which cost nothing then.
    assert_eq!((catalogue.replays.len(), catalogue.record(&bowl.level).best), (2, Some(1008)));

    let mut design = library.edit(&bowl.origin, bowl.level).unwrap();
    design.apply(design::DesignChange::Undo).unwrap();
    assert_eq!(design.level().solution(), None);
    retitle(&mut design, "Cup");
    assert!(library.shelves().contains(&"Both: Pair, Cup".to_owned()));
    assert_eq!(home.reports(), [""; 0]);
}

#[test]
fn stored_links_and_marks_keep_their_meaning() {
    let home = thawed("data-folder-with-links");
    let library = home.library();
    // Only its link says that the pack's Bowl is this level.
    assert_eq!(library.shelves(), ["My levels: Cup", "Both: Pair, Cup"]);
    let record = library.read().record(&library.packed("Cup").level);
    assert_eq!((record.best, record.cleared), (None, true));
    assert_eq!(home.reports(), [""; 0]);
}

#[test]
fn a_new_edition_without_solutions_keeps_those_of_its_unchanged_levels() {
    let solved = level("A").with_solution(Some(vec!["pop 0 0".parse().unwrap()]));
    let slot = Slot { level: solved, design: Some(Shelf::Designs.file("a.journal")) };
    let edition = Pack::new(About::titled("Set"), vec![level("B"), level("A")]).unwrap();
    assert_eq!(pack_of("Set", vec![slot.clone()]).replaced_by(&edition).slots()[1], slot);
}
