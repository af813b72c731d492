//! How long each search keeps its caller waiting.

use std::thread;
use std::time::{Duration, Instant};

use repop_core::play::Strength;
use repop_solve::opponent::choose;
use repop_solve::review::review;
use repop_solve::{Budget, Solver, Stop, clear};

use crate::kinds;

const AMPLE: Duration = Duration::from_secs(20);
const STOPPED_AFTER: [u64; 3] = [5, 100, 500];

pub fn table() {
    println!("Milliseconds from a stop to the answer, at worst; and for a budget of 10 ms");
    println!(
        "  {:<24} {:>6} {:>6} {:>6} {:>8} {:>6}",
        "", "solve", "check", "review", "opponent", "10 ms"
    );
    for kind in kinds::LARGEST {
        let (start, started) = (kind.start(0), Instant::now());
        let game = Solver::new(Budget::Time(Duration::from_millis(10))).threads(1).run(&start);
        let brief = started.elapsed().as_millis();
        let solver = Solver::new(Budget::Time(AMPLE)).threads(1);
        let solve = wait(|stop| _ = solver.clone().stop_on(stop).run(&start));
        let check = wait(|stop| _ = clear(&start, Budget::Time(AMPLE), stop));
        let review = wait(|stop| _ = review(&start, game.events(), AMPLE, stop, |_, _| {}));
        let opponent = wait(|stop| _ = choose(&start, Strength::Hard, 0, stop));
        println!("  {:<24} {solve:>6} {check:>6} {review:>6} {opponent:>8} {brief:>6}", kind.name);
    }
}

fn wait(search: impl Fn(&Stop) + Sync) -> u128 {
    let wait_after = |millis| {
        let stop = Stop::default();
        let stopped = thread::scope(|scope| {
            let (searching, started) = (scope.spawn(|| search(&stop)), Instant::now());
            while !searching.is_finished() && started.elapsed() < Duration::from_millis(millis) {
                thread::sleep(Duration::from_millis(1));
            }
            stop.stop();
            Instant::now()
        });
        stopped.elapsed().as_millis()
    };
    STOPPED_AFTER.map(wait_after).into_iter().max().unwrap()
}
