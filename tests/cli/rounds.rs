//! `repop contest`, and what `rank` and `page` do with its file.

use serde_json::json;

use crate::Desk;

/// Greens first joins the reds, for 1,004. Three pairs give 1,000.
pub(crate) const BEST: &str = "pop 0 2\npop 0 0";
pub(crate) const PLAIN: &str = "pop 0 0\npop 0 0\npop 0 0";

impl Desk {
    /// The contest `club`, in which Pairs is open and Secret is yet to come.
    pub(crate) fn with_contest() -> Self {
        let desk = Self::new();
        desk.write("pairs.txt", "Pairs\nRRGGRR");
        desk.write("secret.txt", "Secret\nYYYBBB");
        desk.run("contest new club --name Club", 0);
        desk.run(
            "contest round club pairs.txt --name First --note Go! --closes 2999-01-01T00:00:00Z",
            0,
        );
        desk.run("contest round club secret.txt --opens 2999-01-01T00:00:00Z", 0);
        desk
    }

    /// A replay's file.
    pub(crate) fn game(&self, level: &str, player: &str, moves: &str) -> String {
        self.pipe(moves, &format!("record {level}.txt - --player {player}"), 0).out
    }

    pub(crate) fn code(&self, replay: &str) -> String {
        self.pipe(replay, "share -", 0).out
    }
}

#[test]
fn a_late_code_from_a_chat_is_named_admitted_struck_out_and_restored() {
    let desk = Desk::with_contest();
    desk.pipe(desk.game("pairs", "Ada", PLAIN), "contest add club -", 0).says("Added 1 entry.");
    desk.run("contest edit club 1 --closes now", 0).says("First: 1 level. Closed ");
    desk.write(
        "chat",
        format!("[17/12/2026, 08:00] Eve: {}", desk.code(&desk.game("pairs", "Eve", BEST))),
    );
    desk.run("contest add club chat", 0).says("Left out 1 entry: 1 late.");

    let players = || desk.run("rank club --json", 0).column("player");
    let ranked = desk.run("rank club", 0);
    ranked.says(
        "late: it came after the deadline (Eve, 1,004 on Pairs), sent as: [17/12/2026, 08:00] Eve:",
    );
    let id = &ranked.err.strip_prefix("left out: ").unwrap()[..8];
    for (command, expected) in [
        ("admit", json!(["Eve", "Ada"])),
        ("strike", json!(["Ada"])),
        ("restore", json!(["Eve", "Ada"])),
    ] {
        desk.run(&format!("contest {command} club {id}"), 0);
        assert_eq!(players(), expected);
    }
    desk.run("contest merge club Ada Eve", 0);
    assert_eq!(players(), json!(["Eve"]));
    desk.run("contest separate club Ada", 0);
    desk.pipe(desk.game("pairs", "Bo", BEST), "contest add club - --admit", 0)
        .says("Added 1 entry.");
    assert_eq!(players(), json!(["Eve", "Bo", "Ada"]));

    desk.write("again", desk.code(&desk.game("pairs", "Cy", PLAIN)));
    desk.run("contest add club again", 0).says("1 late");
    desk.run("contest add club again --admit", 0).says("Admitting 1 entry that came late.");
    assert_eq!(players(), json!(["Eve", "Bo", "Ada", "Cy"]));
    desk.run("contest edit club 1 --no-deadline", 0).says("the round had closed");
}

#[test]
fn posted_text_has_the_name_the_date_the_filter_and_the_marks() {
    let desk = Desk::with_contest();
    for player in ["Ada", "Eve"] {
        desk.pipe(desk.game("pairs", player, BEST), "contest add club -", 0);
    }
    let posted = desk.run("rank club --totals score --markdown --unassisted", 0).out;
    let year = jiff::ZonedDateTime::now().year().to_string();
    let [_, heading, _, columns, first, ..] = Vec::from_iter(posted.lines())[..] else { panic!() };
    assert!(heading.starts_with("Club (") && heading.contains(&year), "{heading}");
    assert!(heading.ends_with("each player's best, unassisted only)"), "{heading}");
    assert_eq!(columns, "Rank  Player  Total  Pairs");
    assert_eq!(first, "   1  Ada     1,004  1,004  moves like another's on 1 level");
}

#[test]
fn the_page_of_results_has_only_the_rounds_that_have_closed() {
    let desk = Desk::with_contest();
    let code = desk.code(&desk.game("pairs", "</script>", BEST));
    desk.pipe(code.clone(), "contest add club -", 0);
    desk.run("contest invite club", 0);
    desk.run("page club", 1).says("no round of club has closed");
    desk.run("contest edit club 1 --closes now", 0);
    desk.run("contest edit club 2 --opens now", 0);
    let (page, shown) = (desk.run("page club", 0).out, desk.run("contest show club", 0).out);
    assert!(page.contains(code.trim()) && page.contains(r#""player":"\u003c/script>""#));
    assert!(!page.contains("YYYBBB") && !page.contains(shown.trim().rsplit('#').next().unwrap()));
}

#[test]
fn a_mistake_names_its_cause_and_changes_nothing() {
    let desk = Desk::with_contest();
    let before = desk.read("club");
    let mistakes = [
        ("contest new club --name Again", "cannot make club"),
        ("contest round club pairs.txt", "is in round 1 already"),
        ("contest round club grid.txt --closes Friday", "expected a date and a time"),
        ("contest round pairs.txt grid.txt", "cannot read pairs.txt: it is not a contest"),
        ("contest edit club 2 --closes now", "a round must close after it opens"),
        ("contest edit club 3 --closes now", "club has no round 3"),
        ("contest remove club 3", "there is no round 3"),
        ("contest add club missing", "cannot read missing"),
        ("contest strike club abc", "club has no entry whose id starts with `abc`"),
        ("contest link club Ada", "club has no player called `Ada`"),
        ("rank club chat.txt", "club is a contest: rank it alone"),
        ("serve missing --listen 127.0.0.1:0", "cannot read missing"),
        ("serve club --listen 8080", "cannot listen on 8080"),
    ];
    for (command, cause) in mistakes {
        desk.run(command, 2).says(cause);
    }
    assert_eq!(desk.read("club"), before);
}

#[test]
fn a_contest_of_the_last_release_is_one_round_with_no_deadline() {
    let desk = Desk::new();
    desk.write("old", include_str!("../stored/contest-v1.journal"));
    desk.run("contest show old", 0)
        .says("1  Round 1: 2 levels, help allowed. Open, with no deadline");
    desk.run("contest round old grid.txt", 0);
    assert_eq!(
        desk.run("rank old --totals relative --json", 0).column("total"),
        json!([2000, 996])
    );
}
