//! Moves in progress, previews, and the view of a tall field.

use std::time::Duration;

use repop_core::level::BubbleRules;

use super::*;

const DARK: &Palette = &Palette::DARK;

fn field(rules: BubbleRules, rows: &[&str]) -> State {
    State::new(&Level::new(rules.queue(vec![Colour::Red]), rows).unwrap())
}

/// Forty rows deep, with only a pillar on the left, so that a shot straight up goes to the ceiling.
fn shaft() -> State {
    let rules = BubbleRules::default().rows(46).scroll(true).equal_rows(true);
    field(rules, &["G......."; 40])
}

fn count(scene: &Scene, wanted: fn(Art) -> bool) -> usize {
    scene.sprites.iter().filter(|sprite| wanted(sprite.art)).count()
}

fn previewed(state: &State, event: Event, guide: Guide) -> Scene {
    let mut scene = Scene::of(state, DARK);
    Motion::new(state, event).unwrap().preview(&mut scene, DARK.text, DARK.text, guide);
    scene
}

#[test]
fn a_move_starts_at_one_position_and_ends_at_the_next() {
    let usual = BubbleRules::default;
    let games = [
        (start(Game::SameGame, &["RG", "RB", "RR"]), Event::Pop(Cell::new(0, 0))),
        (start(Game::SameGame, &["B$G.", "$+2$", "RR!X"]), Event::Pop(Cell::new(2, 0))),
        (start(Game::Bubble, &["RRGB", "G.."]), Event::Shoot(120)),
        (start(Game::Bubble, &["RRGB", "G.."]), Event::Swap),
        (field(usual(), &["$.+2G", ".$.."]), Event::Shoot(20)),
        (field(usual().push(1).descend(1), &["GGBB"]), Event::Shoot(-400)),
        (shaft(), Event::Shoot(0)),
    ];
    for (state, event) in games {
        let motion = Motion::new(&state, event).unwrap();
        let [first, last] = [Duration::ZERO, motion.duration() + Duration::from_millis(1)]
            .map(|elapsed| motion.at(elapsed, DARK).view(DARK));
        let [before, after] =
            [&motion.before, &motion.after].map(|rest| Scene::of(rest, DARK).view(DARK));
        // At the start, thawing ice hides the piece that it becomes, so extra pieces are allowed.
        let shown = pieces(&first);
        assert!(pieces(&before).iter().all(|piece| shown.contains(piece)), "{event} at its start");
        assert_eq!(pieces(&last), pieces(&after), "{event} at its end");
        let things = |scene| count(scene, |art| !matches!(art, Art::Socket(_)));
        assert_eq!(things(&last), things(&after), "{event} leaves nothing behind");
    }
}

#[test]
fn a_larger_group_throws_more_sparks_and_its_points_float_up() {
    let popping = |row, ms| {
        let state = start(Game::SameGame, &["GBGBGBGBGBGB", row]);
        let motion = Motion::new(&state, Event::Pop(Cell::new(1, 0)));
        motion.unwrap().at(Duration::from_millis(ms), DARK)
    };
    let sparks = |row| count(&popping(row, 200), |art| matches!(art, Art::Disc(_)));
    assert!(sparks("RRRRRRRRRRRY") > 3 * sparks("RRYPYPYPYPYP"));
    let height = |ms| {
        let scene = popping("RRRRRYPYPYPP", ms);
        scene.sprites.iter().find(|sprite| sprite.art == Art::Points(9)).unwrap().centre.y
    };
    assert!(height(400) < height(100));
}

#[test]
fn a_preview_marks_what_goes_what_thaws_and_each_gem() {
    let state = start(Game::SameGame, &["$+B.", "RR1G"]);
    let scene = previewed(&state, Event::Pop(Cell::new(1, 0)), Guide::Off);
    assert_eq!(count(&scene, |art| matches!(art, Art::Outline(..))), 4);
    assert_eq!(count(&scene, |art| matches!(art, Art::Dashed(..))), 1);
    assert_eq!(count(&scene, |art| matches!(art, Art::Twinkle(_))), 1);
}

#[test]
fn only_the_full_guide_gives_a_shot_away() {
    let state = field(BubbleRules::default(), &["RRRRRRRG"]);
    let marks = |guide| {
        let scene = previewed(&state, Event::Shoot(500), guide);
        assert_eq!(count(&scene, |art| art == Art::Barrel(45)), 1);
        let dots = count(&scene, |art| matches!(art, Art::Disc(_)));
        (dots, count(&scene, |art| matches!(art, Art::Outline(..))))
    };
    assert_eq!([marks(Guide::Off), marks(Guide::Short)], [(0, 0), (7, 0)]);
    assert!(matches!(marks(Guide::Full), (20.., 7)));
}

#[test]
fn the_board_warns_one_shot_before_it_comes_down() {
    for rules in [BubbleRules::default().push(2), BubbleRules::default().descend(2)] {
        let state = field(rules, &["GGBBGG"]);
        let warns =
            |misses: &[Event]| !Scene::of(&state.after(misses).unwrap(), DARK).frames.is_empty();
        let misses = [Event::Shoot(-100), Event::Shoot(100)];
        assert_eq!([warns(&[]), warns(&misses[..1]), warns(&misses)], [false, true, false]);
    }
}

#[test]
fn the_view_of_a_tall_field_keeps_a_shot_in_sight() {
    let motion = Motion::new(&shaft(), Event::Shoot(0)).unwrap();
    assert_eq!(motion.effects.landing().map(|cell| cell.row), Some(0));
    let is_green = |art| art == Art::Piece(Lattice::Bubble, Piece::Coloured(Colour::Green));
    // Rows 29 to 39, and the edge of row 28.
    assert_eq!(count(&Scene::of(&motion.before, DARK).view(DARK), is_green), 12);
    for step in 0..=20 {
        let scene = motion.at(motion.lands_at() * step / 20, DARK).view(DARK);
        let red = Art::Piece(Lattice::Bubble, Piece::Coloured(Colour::Red));
        let shot = scene.sprites.iter().find(|sprite| sprite.art == red && sprite.size == 1.0);
        assert!(shot.is_some_and(|shot| (0.0..scene.extent.y).contains(&shot.centre.y)), "{step}");
    }
}

#[test]
fn a_bank_shot_bounces_as_often_as_it_meets_a_wall() {
    // It rises 10.5 bubbles, so these go 7 and 16 sideways. It meets a wall after 3.5, and every 7 more.
    let state = field(BubbleRules::default(), &["GGGGGGGG"]);
    let bounces = |aim| Motion::new(&state, Event::Shoot(aim)).unwrap().bounces().len();
    assert_eq!([bounces(0), bounces(400), bounces(-600)], [0, 1, 2]);
}

#[test]
fn a_move_is_recalled_by_its_group_without_its_blast() {
    let motion =
        Motion::new(&start(Game::SameGame, &["RR!GBB"]), Event::Pop(Cell::new(0, 0))).unwrap();
    let mut scene = Scene::default();
    motion.recall(&mut scene, DARK.text);
    assert_eq!(Vec::from_iter(scene.sprites.iter().map(|mark| mark.centre.x)), [0.5, 1.5]);
}

#[test]
fn new_tiles_drop_in_from_above_and_an_earned_bomb_grows_in_its_place() {
    let rules = repop_core::level::RuleSet::Blast.rules().earn_bomb(2);
    let motion = Motion::new(
        &State::new(&Level::new(rules, &["R", "R"]).unwrap()),
        "pop 0 0".parse().unwrap(),
    );
    let motion = motion.unwrap();
    let at = |ms| pieces(&motion.pieces_at(Duration::from_millis(ms), &Palette::DARK));
    assert_eq!(at(0), [('R', 50, 50), ('R', 50, 150)]);
    assert!(matches!(at(250)[..], [('!', 50, 150), ('R', 50, 1..50)]), "{:?}", at(250));
    assert_eq!(at(motion.settles_at().as_millis() as u64 + 1), [('!', 50, 150), ('R', 50, 50)]);
    // One tile is left, which cannot pop.
    assert_eq!(crate::aiming::summary(&motion), "2 tiles, a bomb  +2, last move");
}
