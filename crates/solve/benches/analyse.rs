//! Times `repop analyse` on random boards, as `docs/analysis.md` reports.

use std::time::{Duration, Instant};

use repop_core::level::Game;
use repop_solve::Stop;
use repop_solve::analyse::analyse;
use repop_solve::generate::{Recipe, generate};

const BOARDS: u64 = 200;
const ALLOWED: Duration = Duration::from_secs(2);
/// The seconds that show whether an analysis keeps to its time.
const GIVEN: [f64; 3] = [0.0, 0.5, 2.0];

fn main() {
    let stop = Stop::default();
    println!("size  colours  boards  complete  median seconds  most seconds");
    for (side, colours) in [(5, 4), (6, 4)] {
        let (mut seconds, mut complete) = (Vec::new(), 0);
        for seed in 0..BOARDS {
            let recipe = Recipe::rectangle(Game::SameGame, side, side, colours, seed).unwrap();
            let level = generate(&recipe, &stop).unwrap();
            let started = Instant::now();
            complete += usize::from(analyse(&level, ALLOWED, &stop, |_| {}).complete);
            seconds.push(started.elapsed().as_secs_f64());
        }
        seconds.sort_by(f64::total_cmp);
        let (median, most) = (seconds[seconds.len() / 2], seconds[seconds.len() - 1]);
        println!(
            "{side:>2}x{side} {colours:>8} {BOARDS:>7} {complete:>9} {median:>15.3} {most:>13.3}"
        );
    }
    println!("\nseconds taken, when given  {}", GIVEN.map(|given| format!("{given:>6}")).concat());
    for game in Game::ALL {
        for side in [15, 30, 100] {
            let height = if game == Game::Bubble { side / 2 } else { side };
            let level =
                generate(&Recipe::rectangle(game, side, height, 5, 1).unwrap(), &stop).unwrap();
            let taken = GIVEN.map(|given| {
                let started = Instant::now();
                analyse(&level, Duration::from_secs_f64(given), &stop, |_| {});
                format!("{:>6.2}", started.elapsed().as_secs_f64())
            });
            println!("{:<26} {}", format!("{} {side}x{height}", game.title()), taken.concat());
        }
    }
}
