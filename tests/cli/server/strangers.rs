//! What someone gets who has no token, or who wants more than theirs allows.

use std::io::{Read, Write};
use std::net::TcpStream;

use super::*;

impl Server {
    /// Starts a request by hand.
    fn begin(&self, start: &str) -> TcpStream {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        stream.write_all(start.as_bytes()).unwrap();
        stream
    }

    fn begin_entry(&self, token: &str, rest: &str) -> TcpStream {
        self.begin(&format!(
            "POST /api/entries HTTP/1.1\r\nHost: a\r\nAuthorization: Bearer {token}\r\n{rest}"
        ))
    }
}

/// The status of the answer. It is empty if the server hangs up without one.
fn status_on(stream: TcpStream) -> String {
    let mut start = String::new();
    drop(stream.take(12).read_to_string(&mut start));
    start.get(9..).unwrap_or_default().to_owned()
}

#[test]
fn no_route_answers_without_a_token_and_none_is_stored_or_logged() {
    let desk = Desk::with_contest();
    let server = Server::start(&desk);
    let ada = server.join("Ada");
    let (_, receipt) = server.send(&ada, &desk.game("pairs", "Ada", BEST));
    let [entry, level] = [("entries", "id"), ("levels", "level")]
        .map(|(route, key)| format!("{route}/{}", text(&receipt[key])));
    let stored = desk.read("club");
    let hash = &stored[stored.find(r#""token":""#).unwrap() + 9..][..64];
    for route in
        ["contest", "players", "entries", "standings", "places", "me", "none", &entry, &level]
    {
        for (method, token) in ["GET", "POST", "DELETE"]
            .into_iter()
            .flat_map(|it| ["", &ada[1..], hash].map(|token| (it, token)))
        {
            assert_eq!(
                refusal(server.request(method, route, token, b"").unwrap()),
                "401 unauthorised"
            );
        }
        let bare = server.begin(&format!(
            "GET /api/{route}?token={ada} HTTP/1.1\r\nHost: a\r\nCookie: {ada}\r\n\r\n"
        ));
        assert_eq!(status_on(bare), "401");
    }
    assert_eq!(refusal(server.send(&server.invitation, "")), "401 no-player");
    assert_eq!(refusal(server.get("none", &ada)), "404 not-found");
    assert_eq!(refusal(server.get("players", &ada)), "405 wrong-method");
    assert!(ada.len() == 32 && !stored.contains(&ada));
    assert_eq!(desk.read("log"), "");
}

#[test]
fn a_name_is_taken_in_any_case_or_form() {
    let desk = Desk::with_contest();
    let server = Server::start(&desk);
    server.join("Zoë");
    for name in ["zoë", " ZOE\u{308} ", "Ｚｏë", "Zo\u{200b}ë"] {
        assert_eq!(refusal(server.try_to_join(name)), "409 name-taken");
    }
    for name in ["", " \t", "\u{200b}", &"x".repeat(201)] {
        assert_eq!(refusal(server.try_to_join(name)), "422 bad-name");
    }
    for body in ["", "Ada", r#"{"name": 5}"#, r#"{"name": "\ud800"}"#, &"[".repeat(100_000)] {
        let answer = server.request("POST", "players", &server.invitation, body.as_bytes());
        assert_eq!(refusal(answer.unwrap()), "400 malformed");
    }
    let statuses = std::thread::scope(|scope| {
        [(); 8].map(|()| scope.spawn(|| server.try_to_join("Ada").0)).map(|it| it.join().unwrap())
    });
    assert_eq!(statuses.iter().filter(|&&status| status == 201).count(), 1);
}

#[test]
fn a_level_that_has_not_opened_is_just_like_one_that_is_unknown() {
    let desk = Desk::with_contest();
    desk.write("other.txt", "Other\nPPPBBB");
    let games = ["secret", "other"].map(|level| desk.game(level, "Ada", "pop 0 0\npop 0 0"));
    let ids = games
        .each_ref()
        .map(|game| desk.pipe(game.clone(), "verify - --json", 0).lines()[0]["level"].take());
    let server = Server::start(&desk);
    let ada = server.join("Ada");
    desk.pipe(games[0].clone(), "contest add club -", 0);

    let [secret, other] = [0, 1].map(|which| {
        let (game, table) = (&games[which], format!("levels/{}", text(&ids[which])));
        let sent = [game.clone(), desk.code(game), game.replace("1002", "9")]
            .map(|it| server.send(&ada, &it));
        (sent, server.get(&table, &ada))
    });
    assert_eq!(secret, other);
    assert_eq!([secret.0[0].clone(), secret.1].map(refusal), ["422 wrong-level", "404 not-found"]);
    let page = server
        .agent
        .get(format!("http://{}/", server.host))
        .call()
        .unwrap()
        .body_mut()
        .read_to_string();
    let told =
        ["contest", "standings", "places", "me"].map(|route| server.get(route, &ada).1.to_string());
    let told = told.concat() + &page.unwrap();
    assert!(["Secret", "YYYBBB", text(&ids[0])].iter().all(|secret| !told.contains(secret)));
}

#[test]
fn a_rivals_moves_are_secret_until_the_round_closes() {
    let desk = Desk::with_contest();
    let server = Server::start(&desk);
    let [ada, eve] = ["Ada", "Eve"].map(|name| server.join(name));
    // The name in a replay gives no right to it.
    let game = desk.game("pairs", "Eve", BEST);
    let (_, receipt) = server.send(&ada, &game);
    let (entry, file) =
        (format!("entries/{}", text(&receipt["id"])), serde_json::from_str(&game).unwrap());
    assert_eq!(server.get(&entry, &ada), (200, file));
    desk.run("contest merge club Ada Eve", 0);
    for token in [&eve, &server.invitation] {
        assert_eq!(refusal(server.get(&entry, token)), "403 secret");
    }
    // A hash of the line would let a rival test guesses at it.
    let line = desk.pipe(game, "verify - --json", 0).lines()[0]["line"].take();
    for route in ["contest", "standings", "me", &format!("levels/{}", text(&receipt["level"]))] {
        let told = server.get(route, &eve).1.to_string();
        assert!(
            ["pop ", "repop1:", text(&line)].iter().all(|secret| !told.contains(secret)),
            "{told}"
        );
    }
    desk.run("contest edit club 1 --closes now", 0);
    assert_eq!(server.get(&entry, &eve), server.get(&entry, &ada));
}

#[test]
fn an_entry_that_ends_after_the_deadline_is_late_whenever_it_began() {
    let desk = Desk::with_contest();
    let server = Server::start(&desk);
    let game = desk.game("pairs", "Eve", BEST);
    let mut stream =
        server.begin_entry(&server.join("Eve"), &format!("Content-Length: {}\r\n\r\n", game.len()));
    desk.run("contest edit club 1 --closes now", 0);
    stream.write_all(game.as_bytes()).unwrap();
    assert_eq!(status_on(stream), "403");
}

#[test]
fn huge_and_malformed_requests_are_refused() {
    let desk = Desk::with_contest();
    let server = Server::start(&desk);
    let (ada, game) = (server.join("Ada"), desk.game("pairs", "Ada", BEST));
    let padded = |size: usize| game.clone() + &" ".repeat(size - game.len());
    assert_eq!(server.send(&ada, &padded(1 << 20)).0, 201);
    for size in [(1 << 20) + 1, 8 << 20] {
        assert_eq!(refusal(server.send(&ada, &padded(size))), "413 too-large");
    }
    let chunks = format!("10000\r\n{}\r\n", " ".repeat(1 << 16)).repeat(17);
    let requests = [
        (format!("Transfer-Encoding: chunked\r\n\r\n{chunks}"), "413"),
        ("Content-Length: 99999999999\r\n\r\n".to_owned(), "413"),
        ("Transfer-Encoding: chunked\r\n\r\nxyz\r\n".to_owned(), "400"),
        ("Content-Length: -1\r\n\r\n".to_owned(), "400"),
        ("Content-Length: 1\r\nContent-Length: 2\r\n\r\nab".to_owned(), "400"),
        ("A: b\r\n".repeat(200) + "\r\n", "431"),
    ];
    for (rest, status) in requests {
        assert_eq!(status_on(server.begin_entry(&ada, &rest)), status, "{rest:.40}");
    }
    assert_eq!(status_on(server.begin("\0\x16\x03 nonsense\r\n\r\n")), "400");
    assert_eq!(status_on(server.begin("GET /../club HTTP/1.1\r\nHost: a\r\n\r\n")), "404");
    let swollen = repop_core::share::wrap(4, &vec![b' '; 32 << 20]);
    assert_eq!(refusal(server.send(&ada, &swollen)), "422 unreadable");
    assert_eq!(server.standings(), json!([["Ada", 1004]]));
}

#[test]
fn slow_requests_stall_nobody_and_are_ended() {
    let desk = Desk::with_contest();
    let server = Server::start(&desk);
    let [ada, eve] = ["Ada", "Eve"].map(|name| server.join(name));
    let heads = [(); 100].map(|()| server.begin("GET / HTTP/1.1\r\nHo"));
    let bodies =
        [(); 100].map(|()| server.begin_entry(&eve, "Content-Length: 999999\r\n\r\nrepop"));
    let large = desk.game("pairs", "Ada", BEST) + &" ".repeat(100_000);
    assert_eq!(server.send(&ada, &large).0, 201);
    let is_waiting = |stream: &TcpStream| {
        stream.set_nonblocking(true).unwrap();
        let peeked = stream.peek(&mut [0]);
        stream.set_nonblocking(false).unwrap();
        peeked.is_err_and(|error| error.kind() == std::io::ErrorKind::WouldBlock)
    };
    assert!(heads.iter().chain(&bodies).all(is_waiting));
    assert_eq!(bodies.map(status_on), ["408"; 100]);
    assert_eq!(heads.map(status_on), [""; 100]);
}

#[test]
fn a_flood_is_slowed_and_only_for_its_sender() {
    let desk = Desk::with_contest();
    let server = Server::start(&desk);
    let tokens = Vec::from_iter((0..600).map(|number| server.join(&format!("Player {number}"))));
    assert_eq!(refusal(server.try_to_join("One more")), "429 too-often");
    let game = desk.game("pairs", "Ada", BEST);
    assert!((0..120).all(|_| server.send(&tokens[0], &game).0 <= 201));
    assert_eq!(refusal(server.send(&tokens[0], &game)), "429 too-often");
    assert_eq!(server.send(&tokens[1], &game).0, 201);
}
