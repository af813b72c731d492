use std::time::Duration;

use repop_core::board::Colour;
use repop_core::game::State;
use repop_core::level::{BubbleRules, Game, Level, Quota, Quotas, RuleSet, Rules};

use super::*;
use crate::Motion;

const RATE: u32 = 16_000;
const EVERY_CUE: [Cue; 17] = [
    Cue::Pop(2),
    Cue::Shoot,
    Cue::Bounce,
    Cue::Stick,
    Cue::Swap,
    Cue::Blast,
    Cue::Break,
    Cue::Thaw,
    Cue::Drop(10_000),
    Cue::Collect(10_000),
    Cue::Earn,
    Cue::Refill,
    Cue::Quota,
    Cue::Lower,
    Cue::Undo,
    Cue::Win,
    Cue::Lose,
];

fn motion(rules: impl Into<Rules>, rows: &[&str], event: &str) -> Motion {
    Motion::new(&State::new(&Level::new(rules, rows).unwrap()), event.parse().unwrap()).unwrap()
}

fn in_order(motion: &Motion, computer: Option<usize>) -> Vec<Cue> {
    let mut cues = of_move(motion, 1.0, computer);
    cues.sort_by_key(|&(at, _)| at);
    cues.into_iter().map(|(_, cue)| cue).collect()
}

fn reds() -> BubbleRules {
    BubbleRules::default().queue(vec![Colour::Red])
}

fn heard(mixer: &Mixer, seconds: f32) -> Vec<f32> {
    let mut samples = vec![0.0; (seconds * RATE as f32) as usize];
    mixer.fill(RATE, samples.iter_mut(), |frame, sample| *frame = sample);
    samples
}

fn recorded(cues: &[Cue], volume: u8) -> Vec<f32> {
    let mixer = Mixer::default();
    mixer.add(&cues.iter().map(|&cue| (Duration::ZERO, cue)).collect::<Vec<_>>(), volume);
    heard(&mixer, 2.0)
}

fn peak(samples: &[f32]) -> f32 {
    samples.iter().fold(0.0, |peak, sample| sample.abs().max(peak))
}

#[test]
fn a_pop_sounds_of_all_that_it_does() {
    let sounds = |rows| in_order(&motion(Game::SameGame, rows, "pop 1 0"), None);
    assert_eq!(sounds(&["GGB", "RRB"]), [Cue::Pop(2)]);
    assert_eq!(sounds(&["G..", "RRR"]), [Cue::Pop(3), Cue::Lose]);
    let all = [Cue::Pop(4), Cue::Blast, Cue::Break, Cue::Thaw, Cue::Collect(1), Cue::Win];
    assert_eq!(sounds(&["$+2...", "RRRR!X"]), all);
}

#[test]
fn a_shot_is_heard_as_it_flies() {
    let hit = motion(reds(), &["RRRB", "Y.."], "shoot 0");
    assert_eq!(in_order(&hit, None), [Cue::Shoot, Cue::Pop(4), Cue::Drop(1)]);
    assert!(of_move(&hit, 1.0, None).contains(&(hit.lands_at(), Cue::Pop(4))));
    assert!(of_move(&hit, 0.0, None).contains(&(Duration::ZERO, Cue::Pop(4))));

    let banked = motion(reds().descend(1), &["GGGGGGGG"], "shoot 400");
    assert_eq!(in_order(&banked, None), [Cue::Shoot, Cue::Bounce, Cue::Stick, Cue::Lower]);
}

#[test]
fn a_game_of_two_is_lost_only_to_the_computer() {
    let start = State::for_players(&Level::new(Game::SameGame, &["RRRG"]).unwrap(), 2).unwrap();
    let last = Motion::new(&start, "pop 0 0".parse().unwrap()).unwrap();
    let endings = [None, Some(0), Some(1)].map(|computer| in_order(&last, computer)[1]);
    assert_eq!(endings, [Cue::Win, Cue::Lose, Cue::Win]);
}

#[test]
fn every_cue_starts_at_once_and_ends_before_the_device_closes() {
    for cue in EVERY_CUE {
        let samples = recorded(&[cue], 100);
        assert!(samples[0] == 0.0 && peak(&samples[..RATE as usize / 100]) > 0.03, "{cue:?}");
        assert_eq!(peak(&samples[RATE as usize * 8 / 5..]), 0.0, "{cue:?}");
    }
}

#[test]
fn a_larger_pop_is_higher() {
    // A higher tone changes sign more often.
    let crossings = |pieces| {
        let samples = recorded(&[Cue::Pop(pieces)], 100);
        samples[..RATE as usize / 25].windows(2).filter(|pair| pair[0] * pair[1] < 0.0).count()
    };
    assert!([2, 3, 4, 8, 16, 40].map(crossings).is_sorted_by(|a, b| a < b));
}

#[test]
fn no_pile_of_sounds_clips_and_volume_scales_them() {
    assert!((0.8..0.9).contains(&peak(&recorded(&[Cue::Blast; 100], 100))));
    let [full, half] = [100, 50].map(|volume| peak(&recorded(&[Cue::Bounce], volume)));
    assert!((0.24..0.27).contains(&(half / full)), "{half} of {full}");
}

#[test]
fn a_cue_waits_its_time_unless_it_is_cancelled() {
    let mixer = Mixer::default();
    let later = [(Duration::from_millis(100), Cue::Bounce)];
    mixer.add(&later, 100);
    assert_eq!(peak(&heard(&mixer, 0.099)), 0.0);
    assert!(peak(&heard(&mixer, 0.1)) > 0.1);
    mixer.add(&later, 100);
    mixer.drop_waiting();
    assert_eq!(peak(&heard(&mixer, 0.2)), 0.0);
}

#[test]
fn a_refilled_board_sounds_its_bombs_and_quotas_and_ends_well_with_no_goal() {
    let blast = RuleSet::Blast.rules().earn_bomb(3);
    let goal = Quotas::from_iter([Colour::Red, Colour::Green].map(|it| (Quota::Colour(it), 2)));
    let cues = |rules| in_order(&motion(rules, &["RRRGG"], "pop 0 0"), None);
    assert_eq!(cues(blast.goal(goal)), [Cue::Pop(3), Cue::Earn, Cue::Refill, Cue::Quota]);
    assert_eq!(cues(blast.earn_bomb(0).moves(1)), [Cue::Pop(3), Cue::Refill, Cue::Win]);
}
