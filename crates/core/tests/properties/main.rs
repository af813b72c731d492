//! What must hold of every level and every game, tried on seeded random ones.

mod arbitrary;
mod reference;
mod rules;
mod seals;

use proptest::test_runner::{Config, RngSeed};

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
