use super::*;

fn add_round(contest: &mut Contest, plan: Plan, levels: &[Level]) -> Result<(), Refusal> {
    let place = contest.terms().rounds.len();
    contest.apply(&Amendment::AddRound { place, round: Round::new(plan, levels) })
}

fn next() -> Level {
    titled("Next", "BB")
}

/// Pairs is open from hour 0 to 10, and Next from 20 to 30.
fn season() -> Contest {
    let mut contest = Contest::new("Season");
    add_round(&mut contest, between(0, 10), &[pairs()]).unwrap();
    add_round(&mut contest, between(20, 30), &[next()]).unwrap();
    contest
}

#[test]
fn an_entry_from_the_deadline_on_is_late_until_it_is_admitted() {
    let mut contest = season();
    let instant = jiff::SignedDuration::from_nanos(1);
    paste(&mut contest, chat(&[solo("A", FROM_LEFT)]), at(10).checked_sub(instant).unwrap());
    assert_eq!(paste(&mut contest, chat(&[solo("B", BEST)]), at(10)), "Left out 1 entry: 1 late.");
    let results = contest.results(at(11));
    assert_eq!(rows(&results), [(1, "A", 1000)]);
    assert_eq!(reasons(&results), ["B, 1,004 on Pairs: it came after the deadline"]);

    let admit = Amendment::Admit(contest.late(contest.submissions(), at(11)));
    let undo = contest.reversal(&admit).unwrap();
    contest.apply(&admit).unwrap();
    assert_eq!(rows(&contest.results(at(11))), [(1, "B", 1004), (2, "A", 1000)]);
    contest.apply(&undo).unwrap();
    assert_eq!(rows(&contest.results(at(11))).len(), 1);
    contest.apply(&Amendment::Plan { round: 0, plan: between(0, 11) }).unwrap();
    assert_eq!(rows(&contest.results(at(11))).len(), 2);
}

#[test]
fn nothing_shows_a_level_before_its_round_opens() {
    let mut contest = season();
    paste(&mut contest, chat(&[solo("A", BEST), on(&next(), "A", &["pop 0 0"])]), at(1));
    let secrets = ["Next".to_owned(), next().id().to_string(), r#""BB""#.to_owned()];
    let told = |hours| {
        let mut leaders = Leaders::default();
        leaders.catch_up(&contest, at(hours));
        let tables = leaders.tables(&contest, at(hours))();
        let (own, scores) = (tables.own("A", &leaders.left_out("A")), tables.scores());
        let (overview, archive) = (contest.overview(at(hours)), contest.archive(at(hours)));
        let all =
            format!("{overview}{own}{}{}", String::from_utf8(scores).unwrap(), archive.unwrap());
        secrets.each_ref().map(|secret| all.contains(secret))
    };
    assert_eq!([19, 20].map(told), [[false; 3], [true; 3]]);
    assert_eq!(totals(&contest.results(at(19)), Totals::Score), ["1 A 1004"]);
    assert_eq!(totals(&contest.results(at(20)), Totals::Score), ["1 A 2004"]);
    assert!(contest.archive(at(9)).is_none());
    assert!(!contest.archive(at(29)).unwrap().to_string().contains("Next"));
}

#[test]
fn taking_every_round_out_makes_no_late_or_secret_entry_count() {
    let mut contest = season();
    paste(&mut contest, chat(&[solo("A", BEST), on(&next(), "A", &["pop 0 0"])]), at(11));
    for _ in 0..2 {
        contest.apply(&Amendment::RemoveRound(0)).unwrap();
    }
    assert!(contest.results(at(11)).rankings.is_empty());
}

#[test]
fn help_counts_only_in_a_round_that_allows_it() {
    let mut helped = game(&pairs(), &["A"], BEST);
    helped.declare(Assists::new(0, 1, false));
    let mut contest = season();
    let summary = paste(&mut contest, chat(&[Item::Replay(helped.finish())]), at(1));
    assert_eq!(summary, "Left out 1 entry: 1 with help.");
    contest
        .apply(&Amendment::Plan { round: 0, plan: Plan { allow_help: true, ..between(0, 10) } })
        .unwrap();
    let standings = contest.results(at(1)).standings(Totals::Score);
    assert_eq!(standings[0].remarks(), "assisted on 1 level");
}

#[test]
fn a_round_is_handed_out_alone_with_its_deadline_and_no_solution() {
    let mut contest = season();
    let solved = titled("Third", "YY").with_solution(Some(vec!["pop 0 0".parse().unwrap()]));
    add_round(&mut contest, Plan { note: "Last!".to_owned(), ..between(40, 50) }, &[solved])
        .unwrap();
    let Some(Item::Pack(pack)) = contest.handout(2) else { panic!() };
    assert_eq!((pack.title(), pack.levels()), ("Season: Round 3", &[titled("Third", "YY")][..]));
    assert!(pack.note().starts_with("Send your games by 2") && pack.note().ends_with("\nLast!"));
}

#[test]
fn a_round_is_refused_with_its_cause() {
    let mut contest = season();
    assert_eq!(add_round(&mut contest, between(5, 5), &[]), Err(Refusal::ClosesFirst));
    assert_eq!(add_round(&mut contest, between(5, 6), &[next()]), Err(Refusal::InAnotherRound(1)));
    assert_eq!(contest.apply(&Amendment::RemoveRound(2)), Err(Refusal::NoRound(2)));
    assert_eq!(contest.terms().rounds, season().terms().rounds);
}

#[test]
fn a_time_is_rfc_3339_or_local_and_never_a_date_alone() {
    for text in ["2026-12-25T10:00:00Z", "2026-12-25t11:00:00+01:00", " 2026-12-25  10:00Z"] {
        assert_eq!(parse_time(text), Ok(at(0)));
    }
    for text in ["2027-01-31 20:00", "2027-01-31T20:00:00"] {
        assert_eq!(local_time(parse_time(text).unwrap(), "%F %R"), "2027-01-31 20:00");
    }
    for text in [
        "",
        "2027-01-31",
        "31/01/2027 20:00",
        "2027-02-30 20:00",
        "20:00",
        "2027-01-31T20:00[Asia/Tokyo]",
    ] {
        assert_eq!(parse_time(text), Err(TimeError));
    }
}

/// The server ranks only each player's best, and takes entries in as they come.
#[test]
fn the_leaders_give_the_standings_of_all_the_entries() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..20 {
        let (mut contest, mut leaders) = (season(), Leaders::default());
        contest.apply(&Amendment::Merge { name: "a".to_owned(), into: "A".to_owned() }).unwrap();
        for _ in 0..12 {
            let name = random.choice(["A", "a", "B", "B ", "C", ""]).unwrap();
            let game = match random.choice([BEST, FROM_LEFT, FROM_RIGHT, &BEST[..1], &[]]).unwrap()
            {
                [] => on(&next(), name, &["pop 0 0"]),
                moves => solo(name, moves),
            };
            paste(&mut contest, chat(&[game]), at(random.i64(5..12)));
            leaders.catch_up(&contest, at(25));
            let results = contest.results(at(25));
            let standings = results.standings(Totals::Score);
            let lines = Vec::from_iter(standings.iter().map(|it| results.line(it)));
            let served = leaders.tables(&contest, at(25))().scores();
            assert_eq!(String::from_utf8(served).unwrap(), serde_json::to_string(&lines).unwrap());
        }
    }
}
