//! `repop serve`, on loopback, as players use it.

mod failing;
mod strangers;

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};

use serde_json::{Value, json};

use crate::Desk;
use crate::rounds::{BEST, PLAIN};

/// A server of the contest `club`. It is killed when it is dropped.
struct Server {
    child: Child,
    /// As `127.0.0.1:PORT`.
    host: String,
    invitation: String,
    agent: ureq::Agent,
}

/// A status, and the JSON that came with it.
type Answer = (u16, Value);

impl Server {
    fn start(desk: &Desk) -> Self {
        Self::run_by(Command::new(env!("CARGO_BIN_EXE_repop")), desk)
    }

    /// What it says on standard error goes to the file `log`.
    fn run_by(mut program: Command, desk: &Desk) -> Self {
        program.current_dir(desk.path()).args([
            "serve",
            "club",
            "--listen",
            "127.0.0.1:0",
            "--json",
        ]);
        let log = std::fs::File::create(desk.path().join("log")).unwrap();
        let mut child = program.stdout(Stdio::piped()).stderr(log).spawn().unwrap();
        let line = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let told: Value = serde_json::from_str(&line).unwrap();
        let (host, invitation) = text(&told["url"])["http://".len()..].split_once("/#").unwrap();
        assert_eq!(told["invitation"], invitation);
        let agent = ureq::Agent::config_builder().proxy(None).http_status_as_error(false).build();
        Self {
            child,
            host: host.to_owned(),
            invitation: invitation.to_owned(),
            agent: agent.into(),
        }
    }

    fn request(
        &self,
        method: &str,
        route: &str,
        token: &str,
        body: &[u8],
    ) -> Result<Answer, ureq::Error> {
        let request = ureq::http::Request::builder()
            .method(method)
            .uri(format!("http://{}/api/{route}", self.host));
        let request = request.header("authorization", format!("Bearer {token}")).body(body)?;
        let mut answer = self.agent.run(request)?;
        let json = serde_json::from_slice(&answer.body_mut().read_to_vec()?).unwrap();
        Ok((answer.status().as_u16(), json))
    }

    fn get(&self, route: &str, token: &str) -> Answer {
        self.request("GET", route, token, b"").unwrap()
    }

    fn send(&self, token: &str, game: &str) -> Answer {
        self.request("POST", "entries", token, game.as_bytes()).unwrap()
    }

    fn try_to_join(&self, name: &str) -> Answer {
        let body = json!({ "name": name }).to_string();
        self.request("POST", "players", &self.invitation, body.as_bytes()).unwrap()
    }

    /// Gives the player's token.
    fn join(&self, name: &str) -> String {
        let (status, joined) = self.try_to_join(name);
        assert_eq!((status, &joined["name"]), (201, &json!(name)));
        text(&joined["token"]).to_owned()
    }

    /// Each player and their total.
    fn standings(&self) -> Value {
        let (_, rows) = self.get("standings", &self.invitation);
        rows.as_array().unwrap().iter().map(|row| json!([row["player"], row["total"]])).collect()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.child.kill().and_then(|()| self.child.wait()).unwrap();
    }
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_else(|| panic!("{value} is no text"))
}

/// The status and the reason of an error, which must have a message too.
fn refusal((status, error): Answer) -> String {
    assert!(!text(&error["message"]).is_empty());
    format!("{status} {}", text(&error["reason"]))
}

#[test]
fn an_entry_counts_under_its_tokens_name_and_the_standings_equal_rank() {
    let desk = Desk::with_contest();
    let server = Server::start(&desk);
    let [ada, ali] = ["Ada", "علي"].map(|name| server.join(name));
    let (plain, best) = (desk.game("pairs", "Eve", PLAIN), desk.game("pairs", "Eve", BEST));
    let (status, receipt) = server.send(&ada, &plain);
    assert_eq!((status, &receipt["score"]), (201, &json!(1000)));
    assert_eq!(server.send(&ada, &desk.code(&plain)), (200, receipt.clone()));
    assert_eq!([&plain, &best].map(|game| server.send(&ali, game).0), [201, 201]);

    assert_eq!(server.standings(), json!([["علي", 1004], ["Ada", 1000]]));
    assert_eq!(
        server.get("standings", &ada).1,
        json!(desk.run("rank club --totals score --json", 0).lines())
    );
    let second = json!({ "rank": 2, "player": "Ada", "score": 1000, "events": 3, "id": receipt["id"], "assisted": false });
    assert_eq!(server.get(&format!("levels/{}", text(&receipt["level"])), &ada).1[1], second);
    let (_, contest) = server.get("contest", &ada);
    let round = &contest["rounds"][0];
    assert_eq!([&contest["name"], &round["name"], &round["note"]], ["Club", "First", "Go!"]);
    assert_eq!((&round["closes"], round.get("opens")), (&json!("2999-01-01T00:00:00Z"), None));
    assert_eq!(
        desk.pipe(round["levels"][0].to_string(), "check - --json", 0).lines()[0]["level"],
        receipt["level"]
    );
}

#[test]
fn each_command_takes_effect_in_a_running_server() {
    let desk = Desk::with_contest();
    let server = Server::start(&desk);
    let ada = server.join("Ada");
    let (plain, best) = (desk.game("pairs", "Ada", PLAIN), desk.game("pairs", "Ada", BEST));
    let first = text(&server.send(&ada, &plain).1["id"]).to_owned();
    desk.run(&format!("contest strike club {first} --reason copied"), 0);
    assert_eq!(server.standings(), json!([]));
    assert_eq!(server.get("me", &ada).1["left_out"][0]["message"], "it is struck out: copied");
    desk.run(&format!("contest restore club {first}"), 0);

    desk.run("contest edit club 1 --closes now", 0);
    assert_eq!([(); 2].map(|()| refusal(server.send(&ada, &best))), ["403 late"; 2]);
    assert_eq!((server.send(&ada, &plain).0, server.standings()), (200, json!([["Ada", 1000]])));
    let late = desk.run("rank club", 0).err["left out: ".len()..][..8].to_owned();
    desk.run(&format!("contest admit club {late}"), 0);
    assert_eq!((server.send(&ada, &best).0, server.standings()), (200, json!([["Ada", 1004]])));

    desk.run("contest edit club 2 --opens now", 0);
    desk.pipe(desk.game("secret", "Bo", "pop 0 0\npop 0 0"), "contest add club -", 0);
    assert_eq!(server.standings(), json!([["Ada", 1004], ["Bo", 1002]]));
    assert_eq!(refusal(server.try_to_join("BO")), "409 name-taken");
    desk.run("contest merge club Bo ada", 0);
    assert_eq!(server.standings(), json!([["Ada", 2006]]));

    let link = desk.run("contest link club ADA", 0).out;
    let new = link.trim().strip_prefix(&format!("http://{}/#", server.host)).unwrap();
    assert_eq!((server.get("me", &ada).0, &server.get("me", new).1["name"]), (401, &json!("Ada")));
    desk.run("contest invite club", 0);
    assert_eq!((server.try_to_join("Eve").0, server.get("me", new).0), (401, 200));
}

#[test]
fn a_code_that_was_copied_from_a_chat_does_not_hide_its_author() {
    let desk = Desk::with_contest();
    let (server, code) = (Server::start(&desk), desk.code(&desk.game("pairs", "Ada", BEST)));
    assert_eq!(server.send(&server.join("Eve"), &code).0, 201);
    desk.pipe(code, "contest add club -", 0).says("Added 1 entry.");
    assert_eq!(desk.run("rank club --json", 0).column("shared_with"), json!(["Ada", "Eve"]));
}

#[test]
fn a_game_that_is_struck_out_does_not_come_back_under_another_seal() {
    let desk = Desk::with_contest();
    let server = Server::start(&desk);
    let [ada, bo] = ["Ada", "Bo"].map(|name| server.join(name));
    let (_, receipt) = server.send(&ada, &desk.game("pairs", "Ada", BEST));
    desk.run(&format!("contest strike club {}", text(&receipt["id"])), 0);
    let resealed = desk.game("pairs", "Other", BEST);
    assert_eq!(refusal(server.send(&ada, &resealed)), "422 struck-out");
    assert_eq!(server.send(&bo, &resealed).0, 201);
    assert_eq!(server.send(&ada, &desk.game("pairs", "Ada", PLAIN)).0, 201);
}

#[test]
fn a_game_that_cannot_be_ranked_is_refused_with_its_reason_and_not_stored() {
    let desk = Desk::with_contest();
    let server = Server::start(&desk);
    let (ada, best) = (server.join("Ada"), desk.game("pairs", "Ada", BEST));
    let before = desk.read("club");
    let games = [
        (best.replace("[1004]", "[9004]"), "wrong-result"),
        (best.replace("Ada", "Eve"), "broken-seal"),
        (best.replace("pop 0 2", "pop 0 9"), "illegal-move"),
        (best.replace("pop 0 2", "pop 0 4"), "diverged"),
        (desk.game("pairs", "Ada", "pop 0 0"), "unfinished"),
        (desk.game("pairs", "Ada --player Bo", BEST), "two-players"),
        (desk.run("solve pairs.txt --effort 1 -o -", 0).out, "assisted"),
        (desk.read("steps.replay.json"), "wrong-level"),
        (desk.read("steps.level.json"), "unreadable"),
        (desk.code(&best).repeat(2), "unreadable"),
        (desk.code(&best)[..60].to_owned(), "unreadable"),
        (String::new(), "unreadable"),
    ];
    for (game, reason) in games {
        assert_eq!(refusal(server.send(&ada, &game)), format!("422 {reason}"), "{game}");
    }
    assert_eq!(desk.read("club"), before);
}
