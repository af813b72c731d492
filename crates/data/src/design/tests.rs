mod selections;
mod shapes;

use std::cell::RefCell;

use repop_core::board::Cell;
use repop_core::game::State;
use repop_core::level::{Game, Level};
use repop_solve::Stop;

use super::*;

fn design(game: Game, rows: &[&str]) -> Design {
    Design::new(Level::new(game, rows).unwrap())
}

fn paint(design: &mut Design, patch: Option<Patch>) {
    if let Some(patch) = patch {
        design.apply(&DesignChange::Edit(Edit::Paint(patch))).unwrap();
    }
}

fn stroke(design: &mut Design, bench: &mut Workbench, from: (usize, usize), to: (usize, usize)) {
    let sheet = Sheet::of(design.level());
    bench.press(Cell::new(from.0, from.1), false);
    bench.drag(&sheet, Cell::new(to.0, to.1));
    paint(design, bench.release(&sheet));
}

fn holding(tool: Tool, symbol: u8) -> Workbench {
    let mut bench = Workbench::default();
    (bench.tool, bench.symbol) = (tool, symbol);
    bench
}

fn rule(key: &str) -> Property {
    key.parse().unwrap()
}

/// Makes the `change` that typing `text` in a field stands for.
fn set(
    design: &mut Design,
    change: fn(Edit) -> DesignChange,
    field: Property,
    text: &str,
) -> Result<(), Refusal> {
    design.apply(&change(Edit::Put(field, field.parse(design.level(), text)?)))
}

#[test]
fn each_tool_draws_what_it_says() {
    let cases = [
        (Tool::Paint, (0, 0), (0, 3), ["YYYY", "R.G.", "..RR"]),
        (Tool::Erase, (0, 0), (2, 2), [".RG.", "R.G.", "...R"]),
        (Tool::Fill, (0, 0), (0, 0), ["YYG.", "Y.G.", "..RR"]),
        (Tool::Fill, (2, 0), (2, 0), ["RRG.", "RYG.", "YYRR"]),
        (Tool::Line, (2, 0), (0, 2), ["RRY.", "RYG.", "Y.RR"]),
        (Tool::Rectangle, (2, 2), (1, 1), ["RRG.", "RYY.", ".YYR"]),
        (Tool::Replace, (0, 0), (0, 0), ["YYG.", "Y.G.", "..YY"]),
    ];
    for (tool, from, to, after) in cases {
        let mut design = design(Game::SameGame, &["RRG.", "R.G.", "..RR"]);
        stroke(&mut design, &mut holding(tool, b'Y'), from, to);
        assert_eq!(design.level().rows(), after, "{tool:?}");
    }
}

#[test]
fn a_fast_drag_among_bubbles_leaves_no_gap() {
    for col in 0..7 {
        let mut design = design(Game::Bubble, &["........"]);
        stroke(&mut design, &mut Workbench::default(), (0, 1), (9, col));
        let board = Sheet::of(design.level()).board();
        assert!(board.group(Cell::new(0, 1)).contains(&Cell::new(9, col)), "{board:?}");
    }
}

#[test]
fn mirror_painting_follows_the_short_rows() {
    let (mut design, mut bench) = (design(Game::Bubble, &["....."]), Workbench::default());
    bench.mirrors.push(Axis::Across);
    stroke(&mut design, &mut bench, (0, 0), (1, 0));
    assert_eq!(design.level().rows(), ["R...R", "R..R"]);
}

#[test]
fn ice_freezes_the_colour_that_is_there() {
    let mut design = design(Game::SameGame, &["G.3$"]);
    stroke(&mut design, &mut holding(Tool::Paint, b'4'), (0, 0), (0, 3));
    assert_eq!(design.level().rows(), ["2434"]);
}

#[test]
fn a_found_proof_is_no_step_of_undo_and_returns_with_its_board() {
    let line = |pops: usize| vec!["pop 0 0".parse().unwrap(); pops];
    let mut design = design(Game::SameGame, &["RR.."]);
    assert!(design.apply(&DesignChange::Found(Vec::new())).is_err());
    stroke(&mut design, &mut holding(Tool::Paint, b'G'), (0, 2), (0, 3));
    design.apply(&DesignChange::Found(line(2))).unwrap();
    assert!(!design.wants_proof_scoring(1000) && design.wants_proof_scoring(1001));
    design.apply(&DesignChange::Undo).unwrap();
    assert_eq!((design.level().rows(), design.level().solution()), (&["RR..".into()][..], None));
    design.apply(&DesignChange::Found(line(1))).unwrap();
    design.apply(&DesignChange::Redo).unwrap();
    set(&mut design, DesignChange::Edit, Property::Title, "Pairs").unwrap();
    assert_eq!(design.level().solution(), Some(&line(2)[..]));
}

#[test]
fn resizing_keeps_the_drawing_and_typing_cuts_nothing_on_the_way() {
    let mut design = design(Game::SameGame, &["RG", "BY"]);
    set(&mut design, DesignChange::Edit, Property::Height, "1").unwrap();
    assert_eq!(design.level().rows(), ["BY"]);
    assert!(set(&mut design, DesignChange::Amend, Property::Height, "1x").is_err());
    set(&mut design, DesignChange::Amend, Property::Height, "3").unwrap();
    assert_eq!(design.level().rows(), ["..", "RG", "BY"]);
}

#[test]
fn a_bad_value_says_what_would_do() {
    let cases = [
        (rule("shots"), "0", "Type a whole number from 1 to 10,000."),
        (rule("shots"), "1,5", "Type a whole number from 1 to 10,000."),
        (Property::Width, "1", "Type a whole number from 2 to 100."),
        (Property::Stars, "3 2 1", "No score may be below the one before."),
        (rule("queue"), "RX", "Use the letters R G B Y P O C M W."),
    ];
    for (field, text, sentence) in cases {
        let refusal = set(&mut design(Game::Bubble, &["RR"]), DesignChange::Edit, field, text);
        assert_eq!(refusal.unwrap_err().to_string(), sentence);
    }
}

#[test]
fn only_an_edit_that_breaks_the_solution_drops_it() {
    let mut design = design(Game::SameGame, &["RR.."]);
    design.apply(&DesignChange::Edit(Edit::Prove(vec!["pop 0 0".parse().unwrap()]))).unwrap();
    stroke(&mut design, &mut holding(Tool::Paint, b'R'), (0, 2), (0, 2));
    assert!(design.level().solution().is_some() && !design.broke_solution());
    stroke(&mut design, &mut holding(Tool::Paint, b'G'), (0, 3), (0, 3));
    assert!(design.level().solution().is_none() && design.broke_solution());
}

#[test]
fn any_run_of_edits_is_undone_and_redone_exactly_and_every_draft_opens_as_it_was() {
    use Tool::*;
    for seed in 0..40 {
        let mut random = fastrand::Rng::with_seed(seed);
        let game = Game::ALL[seed as usize % 2];
        let (mut design, mut bench) = (design(game, &["RRGGB"]), Workbench::default());
        let mut levels = vec![design.level().clone()];
        for _ in 0..60 {
            let (before, layout) = (design.history().cursor(), Sheet::of(design.level()).layout);
            if random.u8(..3) == 0 {
                let keys = "title stars width height grid min_group shots queue equal_rows indent";
                let fields: Vec<Property> = keys.split(' ').map(rule).collect();
                let texts = ["3", "7", "12", "hex", "1 2 3", "rgb", "true", "even", "é\n"];
                let (field, text) = (random.choice(fields).unwrap(), random.choice(texts).unwrap());
                let _ = set(&mut design, DesignChange::Edit, field, text);
            } else {
                bench.tool =
                    random.choice([Paint, Erase, Fill, Line, Rectangle, Replace, Select]).unwrap();
                let symbols = "RGB#X*!$+1".bytes().filter(|&s| game.allows(s.into()));
                bench.symbol = random.choice(symbols.collect::<Vec<_>>()).unwrap();
                bench.mirrors =
                    [Axis::Across, Axis::Upright].into_iter().filter(|_| random.bool()).collect();
                let [from, to] = [(); 2].map(|()| layout.cell(random.usize(..layout.cell_count())));
                stroke(&mut design, &mut bench, (from.row, from.col), (to.row, to.col));
            }
            if design.history().cursor() != before {
                assert_eq!(&Level::from_json(design.level().to_json()).unwrap(), design.level());
                levels.push(design.level().clone());
            }
        }
        let undone = levels.iter().rev().skip(1).map(|level| (DesignChange::Undo, level));
        let redone = levels[1..].iter().map(|level| (DesignChange::Redo, level));
        for (change, level) in undone.chain(redone) {
            design.apply(&change).unwrap();
            assert_eq!(design.level(), level);
        }
    }
}

fn findings(rows: &[&str]) -> Findings {
    let (level, last) = (Level::new(Game::SameGame, rows).unwrap(), RefCell::default());
    check(&level, Findings::default(), &Stop::default(), |it| drop(last.replace(it)));
    last.into_inner()
}

#[test]
fn the_check_proves_what_it_claims() {
    let clearable = findings(&["RGGR"]);
    assert!(clearable.finished && clearable.impossible().is_none());
    assert_eq!(clearable.analysis.proof().unwrap().moves.len(), 2);
    assert!(findings(&["RRGBGB"]).impossible().is_some());
    assert!(findings(&["RRB"]).impossible().unwrap().contains("blue"));
    assert!(findings(&["RG", "GR"]).impossible().unwrap().contains("over before it starts"));
}

#[test]
fn a_winning_opening_is_lit_where_its_tiles_were_drawn() {
    let lit = findings(&["..G..", "RR.GR"]).winning_openings;
    assert!(lit.iter().map(|it| &it.cells).eq([&[Cell::new(0, 2), Cell::new(1, 3)]]));
}

#[test]
fn a_position_plays_on_as_the_game_would() {
    let json = r#"{"format": "repop-level", "version": 1, "game": "bubble",
        "rules": {"queue": "RGB", "shots": 6}, "board": ["YYPPYYPP"]}"#;
    let level = Level::from_json(json).unwrap();
    let moves = |texts: &[&str]| texts.iter().map(|text| text.parse().unwrap()).collect::<Vec<_>>();
    for (played, queue) in [(&["shoot 0"][..], "GBR"), (&["swap", "shoot 0"], "RBRGB")] {
        let state = State::new(&level).after(&moves(played)).unwrap();
        let position = position(&level, &state);
        assert_eq!(rule("queue").get(&position), queue);
        assert_eq!(rule("shots").get(&position), "5");
        assert_eq!(State::new(&position).board(), state.board());
    }
}
