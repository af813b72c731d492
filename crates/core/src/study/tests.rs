use super::*;

/// A study as version 1 wrote it. Every later release must open it the same way.
const FROZEN: &str = include_str!("../../../../tests/stored/study-v1.study.json");

#[test]
fn the_first_kind_of_code_opens_as_its_file_does() {
    let code = include_str!("../../../../tests/stored/study-v1.txt");
    assert_eq!(crate::share::decode(code), Ok(crate::Item::Study(Study::parse(FROZEN).unwrap())));
}

#[test]
fn the_first_version_opens_whole_and_is_written_as_it_came() {
    let study = Study::parse(FROZEN).unwrap();
    let shape = |line: &Variation| (line.name.clone(), line.after, line.moves.len());
    let shapes = [("Reds first".into(), 0, 3), (String::new(), 1, 1), ("Too soon".into(), 0, 1)];
    assert_eq!(study.lines().iter().map(shape).collect::<Vec<_>>(), shapes);
    let (at, note) = &study.lines()[2].notes[0];
    assert_eq!((*at, note.marks().collect()), (1, vec![Cell::new(2, 0)]));
    assert_eq!(study.start().after(study.main_line()).unwrap().score(), 514);
    assert_eq!(study.to_json(), FROZEN);
}

#[test]
fn the_second_version_has_a_title_and_an_author() {
    let file = include_str!("../../../../tests/stored/study-v2.study.json");
    let study = Study::parse(file).unwrap();
    assert_eq!(study.heading, Heading { title: "Why reds go first".into(), author: "Zoë".into() });
    assert_eq!(study.to_json(), file);
    let code = include_str!("../../../../tests/stored/study-v2.txt");
    assert_eq!(crate::share::decode(code), Ok(crate::Item::Study(study.clone())));
    assert_eq!(Study { heading: Heading::default(), ..study }.to_json(), FROZEN);
}

#[test]
fn a_refusal_names_the_line_and_the_cause() {
    let cases = [
        ("pop 0 3", "pop 0 0", "study line 2: move 2 (pop 0 0) is illegal"),
        ("\"after\": 1", "\"after\": 3", "study line 2: after: it must leave the line above"),
        ("\"name\": \"Reds first\"", "\"after\": 1", "the first line has no line above it"),
        ("[\"pop 0 3\"]", "[]", "study line 2: it has no moves"),
        ("\"at\": 2", "\"at\": 4", "study line 1: the note at 4: it is out of order"),
        ("\"at\": 2", "\"at\": 0", "study line 1: the note at 0: it is out of order"),
        ("\"at\": 1", "\"at\": 0", "study line 3: the note at 0"),
        ("[[2, 0]]", "[[3, 0]]", "is off the board"),
        ("[2, 0]", &["[2, 0]"; 21].join(","), "over the limit of 20 items"),
        ("Only the blues", &"é".repeat(2_000), "text: over the limit of 2,000 characters"),
        ("Too soon", &"é".repeat(201), "name: over the limit of 200 characters"),
        ("\"lines\"", "\"title\": \"T\", \"lines\"", "a title or an author must say 2"),
        ("\"version\": 1", "\"version\": 3", "it needs a newer Repop"),
        (
            "\"version\": 1",
            &format!("\"version\": 2, \"author\": \"{}\"", "é".repeat(201)),
            "author: over",
        ),
        ("\"notes\"", "\"note\"", "unknown field `note`"),
        ("\"lines\"", "\"seats\": 3, \"lines\"", "seats"),
    ];
    for (from, to, cause) in cases {
        let refusal = Study::parse(&FROZEN.replacen(from, to, 1)).unwrap_err().to_string();
        assert!(refusal.contains(cause), "{refusal}");
    }
}

#[test]
fn the_limit_on_moves_is_for_all_lines_together() {
    let level = Level::new(crate::level::Game::Bubble, &["RG"]).unwrap();
    let swaps = |count| Variation { moves: vec![Event::Swap; count], ..Variation::default() };
    assert!(Study::new(level.clone(), 1, Heading::default(), vec![swaps(MAX_EVENTS)]).is_ok());
    let refusal =
        Study::new(level, 1, Heading::default(), vec![swaps(MAX_EVENTS), swaps(1)]).unwrap_err();
    assert!(refusal.to_string().contains("limit of 50,000 moves"));
}
