//! A 201 means that it is on the disk, whatever happens next.

use std::sync::mpsc;

use repop::level::{Game, Level};
use repop::replay::Recorder;

use super::*;

/// A game of Pairs that differs from the others by the time of its moves.
fn game(ms: u32) -> String {
    let mut recorder =
        Recorder::new(&Level::new(Game::SameGame, &["RRGGRR"]).unwrap(), &[""]).unwrap();
    BEST.lines().for_each(|event| recorder.push_timed(event.parse().unwrap(), Some(ms)).unwrap());
    recorder.finish().to_json()
}

/// Starts the server again, and fetches each entry with its player's token.
fn assert_kept(desk: &Desk, entries: &[(String, Value)]) {
    let server = Server::start(desk);
    for (token, id) in entries {
        assert_eq!(server.get(&format!("entries/{}", text(id)), token).0, 200);
    }
}

#[test]
fn a_kill_under_load_loses_no_entry_that_was_taken() {
    let (desk, mut taken, mut invitations) = (Desk::with_contest(), Vec::new(), Vec::new());
    for life in 0..3 {
        let server = Server::start(&desk);
        invitations.push(server.invitation.clone());
        let (sender, receipts) = mpsc::channel();
        let send_all = |token: String, sender: mpsc::Sender<_>, agent: ureq::Agent, url: String| {
            let send = |ms| {
                let request = agent.post(&url).header("authorization", format!("Bearer {token}"));
                let mut answer = request.send(game(ms)).ok().filter(|it| it.status() == 201)?;
                serde_json::from_slice::<Value>(&answer.body_mut().read_to_vec().ok()?).ok()
            };
            (0..)
                .map_while(send)
                .for_each(|it| sender.send((token.clone(), it["id"].clone())).unwrap());
        };
        for player in 0..16 {
            let (token, sender) = (server.join(&format!("{life} {player}")), sender.clone());
            let (agent, url) =
                (server.agent.clone(), format!("http://{}/api/entries", server.host));
            std::thread::spawn(move || send_all(token, sender, agent, url));
        }
        drop(sender);
        taken.extend(receipts.iter().take(150));
        drop(server);
        taken.extend(receipts);
    }
    assert!(taken.len() >= 450 && invitations.iter().all(|it| *it == invitations[0]));
    assert_kept(&desk, &taken);
}

/// The limit on a file's size cuts a write short and then fails it, as a full disk does.
#[cfg(unix)]
#[test]
fn a_full_disk_refuses_entries_and_the_rest_goes_on() {
    let desk = Desk::with_contest();
    let mut limited = Command::new("sh");
    limited.args([
        "-c",
        r#"trap '' XFSZ; ulimit -f 12; exec "$0" "$@""#,
        env!("CARGO_BIN_EXE_repop"),
    ]);
    let server = Server::run_by(limited, &desk);
    let ada = server.join("Ada");
    let answers = Vec::from_iter((0..40).map(|ms| server.send(&ada, &game(ms))));
    let (taken, refused) = answers.split_at(answers.partition_point(|(status, _)| *status == 201));
    assert!(!taken.is_empty() && !refused.is_empty());
    assert!(refused.iter().all(|answer| refusal(answer.clone()) == "503 unavailable"));
    // What was refused is not taken for stored, and what was stored can still be seen.
    assert_eq!([39, 0].map(|ms| server.send(&ada, &game(ms)).0), [503, 200]);
    assert_eq!(server.standings(), json!([["Ada", 1004]]));
    let log = desk.read("log");
    assert!(log.starts_with("warning: cannot write club: ") && log.lines().count() == 1, "{log}");
    drop(server);
    desk.run("contest show club", 0).says(&format!("{} entries", taken.len()));
    assert_kept(
        &desk,
        &Vec::from_iter(taken.iter().map(|(_, it)| (ada.clone(), it["id"].clone()))),
    );
}
