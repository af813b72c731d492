use super::*;
use crate::ReadErrorKind;
use crate::board::Indent;

const FIRST_STEPS: &str = r#"{"format": "repop-level", "version": 1, "title": "First steps", "game": "samegame",
    "rules": {"clear_bonus": 500}, "board": ["RGGB", "RRGB", "GGBB"]}"#;

fn refusal(from: &str, to: &str) -> String {
    Level::from_json(FIRST_STEPS.replace(from, to)).unwrap_err().to_string()
}

#[test]
fn the_id_ignores_spelling_and_defaults() {
    let id = "d1e0100ca6d349603dd157b619f767801c5292f23881ae631ad2503856c7f2b6";
    let loose = FIRST_STEPS.replace("RGGB", "r g g b").replace("500", "500, \"min_group\": 2");
    for text in [FIRST_STEPS, &loose] {
        assert_eq!(Level::from_json(text).unwrap().id().to_string(), id);
    }
}

#[test]
fn empty_rows_under_bubbles_leave_the_id_alone() {
    let id = |rows: &[&str]| Level::new(BubbleRules::default(), rows).unwrap().id();
    assert_eq!(id(&["RG"]), id(&["RG", ".", ".."]));
}

#[test]
fn a_refusal_names_its_cause() {
    let cases = [
        ("clear_bonus", "clearbonus", "unknown field `clearbonus`"),
        ("clear_bonus", "shots", "rules: `shots` is not a rule of SameGame"),
        ("500", "500, \"clear_bonus\": 1", "duplicate field `clear_bonus`"),
        ("500", "1000001", "clear_bonus: must be from 0 to 1,000,000"),
        ("500", "5e2", "plain integer"),
        ("500", "-0", "plain integer"),
        ("\"First steps\"", "null", "title: invalid type: null"),
        ("{\"clear_bonus\": 500}", "[500]", "expected an object"),
        ("\"version\": 1", "\"future\": 0, \"version\": 4", "needs a newer Repop"),
        ("500", "500, \"slide\": false", "rules: `slide` needs version 3"),
        ("RRGB", "RRG", "row 1 has 3 cells, and should have 4"),
        ("RRGB", "RRG*", "row 1 has '*'"),
        (
            "RRGB",
            "RRG!",
            "board: '!' in SameGame needs version 2: change the level's \"version\" from 1 to 2",
        ),
        ("500", "500, \"moves\": 0", "rules: `moves` needs version 2"),
        ("500", "true", "clear_bonus: must be from 0 to 1,000,000, not true"),
        ("500", "500, \"grid\": \"Hex\"", "grid: must be \"square\" or \"hex\", not \"Hex\""),
        ("500", &"[".repeat(99), "nested past the limit of 16"),
        ("First steps", &"é".repeat(201), "title: over the limit of 200"),
    ];
    for (from, to, cause) in cases {
        assert!(refusal(from, to).contains(cause), "{}", refusal(from, to));
    }
}

#[test]
fn the_lowest_version_that_will_do_is_written_and_is_no_part_of_the_id() {
    let level = Level::from_json(FIRST_STEPS).unwrap();
    let says_two = FIRST_STEPS.replace("\"version\": 1", "\"version\": 2");
    let names_a_default = says_two.replace("500", "500, \"moves\": 0");
    assert_eq!(Level::from_json(names_a_default).unwrap(), level);
    assert!(level.to_json().contains("\"version\": 1"));

    let version = |rules: Rules, row| Level::new(rules, &[row]).unwrap().version();
    assert_eq!(version(Game::Bubble.into(), "RX*!"), 1);
    assert_eq!(version(Game::Bubble.into(), "R9"), 2);
    assert_eq!(version(Game::SameGame.into(), "RX"), 2);
    assert_eq!(version(BubbleRules { scroll: true, ..BubbleRules::default() }.into(), "RR"), 2);
}

#[test]
fn the_frozen_levels_keep_their_ids_and_their_spelling() {
    let frozen = [
        (
            include_str!("../../../../tests/stored/bubble-v2.level.json"),
            "f4b32f81e6f69d6bba75d07eb241f65f662192464fb49ca99c29ded885f83ac8",
        ),
        (
            include_str!("../../../../tests/stored/samegame-v3.level.json"),
            "b4b5c8eb300bfbcb29dac72407d2cf00c8cc3c68cc4a9077d11158b644aa21e7",
        ),
    ];
    for (file, id) in frozen {
        let level = Level::from_json(file).unwrap();
        assert_eq!((level.id().to_string(), level.to_json()), (id.to_owned(), file.to_owned()));
    }
}

#[test]
fn the_width_is_that_of_a_row_that_is_not_indented() {
    let level = |indent, equal_rows, rows: &[&str]| {
        Level::new(BubbleRules { indent, equal_rows, ..BubbleRules::default() }, rows)
    };
    assert_eq!(level(Indent::Even, false, &["R", "GG"]).unwrap().width(), 2);
    assert_eq!(level(Indent::Even, true, &["RR", "GG"]).unwrap().width(), 2);
    assert!(level(Indent::Odd, true, &["RR", "G"]).is_err());
    assert!(level(Indent::Even, false, &[&"R".repeat(100)]).is_err());
}

#[test]
fn only_a_version_past_that_of_its_own_format_needs_a_newer_repop() {
    let pack = |own: i64, of_level: i64, row: &str| {
        let level = FIRST_STEPS.replace("\"version\": 1", &format!("\"version\": {of_level}"));
        let json = format!(r#"{{"format": "repop-pack", "version": {own}, "levels": [{level}]}}"#);
        Pack::from_json(json.replace("RRGB", row)).map(drop).map_err(|error| error.kind())
    };
    assert_eq!(pack(1, 2, "RRG$"), Ok(()));
    assert_eq!(pack(1, 2, "RRG"), Err(ReadErrorKind::Malformed));
    assert_eq!(pack(3, 1, "RRGB"), Err(ReadErrorKind::NeedsNewer));
    assert_eq!(pack(1, 4, "RRG?"), Err(ReadErrorKind::NeedsNewer));
    assert_eq!(Level::from_json(b"\xff").unwrap_err().kind(), ReadErrorKind::NotText);
}

#[test]
fn whatever_a_program_can_build_can_be_read_back() {
    let plain = Level::new(Game::SameGame, &["RR"]).unwrap();
    let pop = |row| Event::Pop(crate::board::Cell::new(row, 0));
    let titled = plain.clone().with_title("Pair").unwrap().with_author("Ada").unwrap();
    let starred = titled.with_note("Pop it.").unwrap().with_stars(Some([1, 2, 3])).unwrap();
    let built = starred.solved_by([pop(0)]).unwrap();
    let pack = Pack::from_levels(vec![built]).unwrap().with_title("One").unwrap();
    let read = Pack::from_json(pack.to_json()).unwrap();
    let level = &read.levels()[0];
    let texts = [read.title(), level.title(), level.author(), level.note()];
    assert_eq!(texts, ["One", "Pair", "Ada", "Pop it."]);
    assert_eq!((level.stars(), level.id()), (Some([1, 2, 3]), plain.id()));
    assert_eq!(level.solution(), Some(&[pop(0)][..]));

    assert!(plain.clone().with_stars(Some([0, 0, i64::MAX])).is_err());
    assert!(plain.clone().solved_by([pop(1_000_000_000)]).is_err());
    assert!(plain.solved_by(std::iter::repeat(pop(0))).is_err());
    assert!(Pack::from_levels(Vec::new()).is_err());
}

fn samples(rule: &Rule) -> Vec<Value> {
    match &rule.values {
        Values::Number(range) | Values::NumberOrZero(range) => {
            [range.start(), range.end()].map(|&end| Value::Number(end.into())).into()
        }
        Values::Switch => [true, false].map(Value::Switch).into(),
        Values::Choice(choices) => {
            choices.iter().map(|&(name, _)| Value::Text(name.into())).collect()
        }
        Values::Colours => vec![Value::Text("RGW".into())],
        Values::Points => vec![Value::Numbers(vec![1_000_000, 0])],
        Values::Quotas => vec![Value::Amounts(Quota::all().map(|it| (it.key(), 7)).collect())],
    }
}

#[test]
fn every_rule_takes_the_values_that_it_lists_and_changes_no_other() {
    for game in Game::ALL {
        let usual = Rules::from(game);
        for rule in game.rules() {
            assert_eq!(rule.check(&usual.get(rule).unwrap()), Ok(()));
            for value in samples(rule) {
                let mut rules = usual.clone();
                rules.set(rule, &value).unwrap();
                assert_eq!(rules.get(rule), Some(value));
                assert!(rules.changed().all(|(changed, _)| changed == rule));
            }
        }
    }
}

#[test]
fn an_option_that_cannot_be_is_refused_by_name() {
    let cases = [
        (r#""goal":{"r":1}"#, "goal: must be an object"),
        (r#""goal":{"R":0}"#, "goal: must be an object"),
        (r#""goal":{"R":1,"R":2}"#, "duplicate field `R`"),
        (r#""earn_bomb":1"#, "earn_bomb: must be 0, or from 2 to 10,000"),
        (r#""left_bonus":[-1]"#, "left_bonus: must be up to 20 numbers"),
        (
            r#""refill":"top","close":"none","penalty":false"#,
            r#"refill: "top" needs `moves` above 0"#,
        ),
        (r#""refill":"top","close":"none","moves":1"#, "needs `penalty` false"),
        (r#""refill":"top","moves":1,"penalty":false"#, r#"needs `close` "none""#),
        (r#""refill":"columns","moves":1,"penalty":false"#, "needs a board with no wall"),
        (r#""slide":true,"close":"none""#, r#"slide: true needs `close` "left" or "right""#),
        (r#""slide":true"#, "slide: true needs a board with no wall"),
    ];
    for (rules, cause) in cases {
        let head = r#""format":"repop-level","version":3,"game":"samegame","board":["R#R"]"#;
        let refusal = Level::from_json(format!(r#"{{{head},"rules":{{{rules}}}}}"#)).unwrap_err();
        assert!(refusal.to_string().contains(cause), "{refusal}");
    }
}
