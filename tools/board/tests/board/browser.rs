//! The page, as a person uses it.

use crate::chromium::Browser;
use crate::server::{HOSTING, Server};

const FREE_CELL: &str = "#board .cell[aria-disabled=false]";
const X_WINS: &str = "a8 a6 b8 d6 c8 h6 d8 b6 e8 e6 f8 i6 g8 c6 h8 f6 i8";

fn open(server: &Server, fragment: &str) -> Browser {
    Browser::open(&format!("http://127.0.0.1:{}/{fragment}", server.port))
}

fn play(browser: &mut Browser, square: &str) {
    browser.click(&format!("{FREE_CELL}[data-square={square}]"));
    browser.wait_for(&format!("document.querySelector('#board [data-square={square}] .mark:is(.x, .o):not(.ghost)') != null"));
}

#[test]
#[ignore = "needs Chromium"]
fn a_whole_game_against_the_bot_is_played_and_reviewed() {
    let server = Server::start(&[]);
    let mut page = open(&server, "");
    page.fill("seat-o", "0:9");
    page.wait_for_text("#player-o", "level 9");
    page.eval("document.querySelector('#board [tabindex=\"0\"]').focus()");
    page.press("ArrowUp");
    page.wait_for("document.querySelector('.small.target').ariaLabel.startsWith('top board')");
    page.press("Enter");
    page.wait_for_text("#status", "O played");
    page.click("#undo");
    page.wait_for(
        "document.getElementById('status').textContent == 'X to move in any open board.'",
    );
    page.click("#hint");
    page.wait_for("document.querySelectorAll('.hinted').length == 1");

    let next = format!(
        "/wins|drawn/.test(document.getElementById('status').textContent) || document.querySelector({FREE_CELL:?})?.dataset.square"
    );
    while let Some(square) = page.wait_for(&next).as_str() {
        play(&mut page, square);
    }
    page.wait_for_text("#status", "O wins");
    page.wait_for("document.querySelector('#board .line line') != null");
    page.click("#review");
    page.click("#graph circle");
    page.wait_for_text("#verdict", "was better");
    page.screenshot("review");
}

#[test]
#[ignore = "needs Chromium"]
fn analysis_values_every_cell_and_keeps_variations() {
    let server = Server::start(&[]);
    let mut page = open(&server, "#moves=e5+d6&rules=codingame");
    page.wait_for("[...document.querySelectorAll('#board .legal')].filter(cell => /^\\d+$/.test(cell.textContent)).length == 9");
    page.wait_for_text("#gauge-x", "%");
    page.press("ArrowLeft");
    play(&mut page, "f4");
    page.wait_for_text("#moves .variation", "f4");
    page.click("#open-share");
    page.wait_for(
        "document.getElementById('game-link').value.endsWith('#rules=codingame&moves=e5+f4')",
    );
    page.screenshot("share");
    page.fill("pasted", "e5 a1");
    page.click("#load");
    page.wait_for_text("#share-note", "centre board");
    page.fill("pasted", X_WINS.strip_suffix(" i8").unwrap());
    page.click("#load");
    page.wait_for("document.querySelector('[data-square=i8].proven.best')?.textContent == 'W'");
    page.wait_for_text("#gauge-x", "X wins");
    page.click("#open-guide");
    page.wait_for("document.querySelectorAll('#guide .big').length == 3");
    page.screenshot("guide");
}

#[test]
#[ignore = "needs Chromium"]
fn two_browsers_play_through_a_reload_and_a_restart() {
    let mut server = Server::start(&HOSTING);
    let mut host = open(&server, "#online");
    host.fill("name", "<img src=x>");
    host.screenshot("lobby");
    host.click("#invite");
    let link = host.wait_for("document.getElementById('room-link').value");
    let mut guest = Browser::open(link.as_str().unwrap());
    guest.click("#sit");
    guest.wait_for_text(".players", "<img src=x>");
    let host_is_x =
        host.eval("document.getElementById('player-x').textContent.includes('(you)')") == true;
    let mut players = if host_is_x { [host, guest] } else { [guest, host] };

    for (ply, square) in X_WINS.split(' ').enumerate() {
        if ply == 4 {
            players[0].reload();
        } else if ply == 9 {
            server.kill();
            players
                .iter_mut()
                .for_each(|player| player.wait_for_text("#notice", "connection was lost"));
            server.revive();
            players
                .iter_mut()
                .for_each(|player| player.wait_for_text("#notice", "Connected again"));
            players[1].wait_for("!document.querySelector('.players').textContent.includes('away')");
            players[1].screenshot("online");
        }
        play(&mut players[ply % 2], square);
    }
    for player in &mut players {
        player.wait_for_text("#status", "X wins");
        player.click("#rematch");
    }
    players[0].wait_for_text("#player-o", "(you)");
    play(&mut players[1], "e5");
}

#[test]
#[ignore = "needs Chromium"]
fn every_theme_fits_a_phone_and_a_desktop() {
    let server = Server::start(&[]);
    let moves =
        "b3 d8 a4 b1 d1 a3 a9 b9 e9 d7 a2 a5 b4 e3 d9 b8 e5 f4 i1 i3 i9 i8 i6 g8 c4 h1 f3 h8";
    let mut page = open(&server, &format!("#moves={}", moves.replace(' ', "+")));
    for (size, width, height, tab) in
        [("desktop", 1280, 860, "#tab-analyse"), ("phone", 375, 760, "#tab-play")]
    {
        page.resize(width, height);
        page.click(tab);
        page.wait_for("document.querySelector('.cell.best') != null || document.getElementById('gauge').hidden");
        for theme in ["light", "dark", "neon", "alien", "crystal", "palace"] {
            page.fill("theme", theme);
            page.screenshot(&format!("{theme}-{size}"));
            let fits = "document.documentElement.scrollWidth <= innerWidth && document.getElementById('status').getBoundingClientRect().bottom <= innerHeight";
            assert_eq!(page.eval(fits), true, "{theme} on a {size}");
        }
    }
}
