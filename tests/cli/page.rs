//! `repop page`. What a page does in a browser is tested in `crates/web/page/tests`.

use super::Desk;

#[test]
fn a_page_reads_as_the_file_that_it_was_made_from() {
    let desk = Desk::new();
    let title = r#""</script><!-- repop1:aaaaaaaa \u2028 &""#;
    desk.write("odd.json", desk.read("steps.level.json").replace(r#""First steps""#, title));
    desk.write("study.json", include_str!("../stored/study-v1.study.json"));
    for file in ["odd.json", "both.pack.json", "bomb.replay.json", "grid.txt", "study.json"] {
        desk.run(&format!("page {file} --with-solution -o page.html"), 0);
        let original = desk.run(&format!("convert {file}"), 0).out;
        assert_eq!(desk.run("convert page.html", 0).out, original);
    }
}

#[test]
fn solutions_stay_out_unless_asked_for() {
    let desk = Desk::new();
    let has_solution = |command| desk.run(command, 0).out.contains(r#""solution":["pop"#);
    assert!(!has_solution("page"));
    assert!(has_solution("page --with-solution"));
}

#[test]
fn a_page_of_one_level_is_under_700_kb() {
    assert!(Desk::new().run("page steps.level.json", 0).out.len() < 700_000);
}

#[test]
fn a_bad_replay_gives_no_page_and_a_cut_page_no_level() {
    let desk = Desk::new();
    let forged = desk.read("steps.replay.json").replace("[514]", "[9514]");
    desk.pipe(forged, "page -", 1).says("wrong-result");

    let page = desk.run("page steps.level.json", 0).out;
    let cut = &page[..page.find("RRGB").unwrap()];
    desk.pipe(cut, "show -", 2).says("the page is cut off");
}

#[test]
fn a_stored_page_opens() {
    let page = include_str!("../stored/page-v1.html");
    assert_eq!(Desk::new().pipe(page, "verify - --json", 0).lines()[0]["scores"][0], 514);
}
