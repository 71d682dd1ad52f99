//! `winways decide`, and the dice games in `solve`, `play` and `draw`.

use serde_json::json;

use super::{answer, answers, run};

const GAME: &str = "s wait s 1\ns go W 1/2\ns go t 1/2\nt W 1/2\nt L 1/2\nx up W 1\nW 1\n";

#[test]
fn decide_gives_each_field() {
    let decide = |flags: &[&str]| answers(&[&["decide", "-"], flags].concat(), GAME).remove(0);
    assert_eq!(decide(&[]), json!({"value": "3/4", "move": "go"}));
    assert_eq!(
        decide(&["--objective", "steps"]),
        json!({"value": "inf", "move": "wait"})
    );
    assert_eq!(
        decide(&["--start", "t"]),
        json!({"value": "1/2", "move": null})
    );
    assert_eq!(
        decide(&["--fields", "decimal,options,strategy"]),
        json!({
            "decimal": format!("0.75{}", "0".repeat(28)),
            "options": {"wait": "3/4", "go": "3/4"},
            "strategy": {"s": "go", "x": "up"},
        })
    );
}

#[test]
fn decide_reports_faults_and_doubts() {
    let (status, _, err) = run(&["decide", "-"], "s a W 1/2\ns a L 1/3");
    assert_eq!(status, 2);
    assert!(
        err.contains("`s` by the action `a`") && err.contains("--normalize"),
        "{err}"
    );
    let (status, out, err) = run(
        &["decide", "-", "--normalize"],
        "s a W 1\ns a L 3\nW 1\nw 2",
    );
    assert!(
        status == 0 && out.contains("1/4") && err.starts_with("warning:"),
        "{out}{err}"
    );
    assert_eq!(run(&["decide", "-", "--start", "z"], GAME).0, 2);
    assert_eq!(
        run(&["solve", "pig:3000", "0,0,0", "--max-memory", "8"], "").0,
        3
    );
    for game in [
        "pig:0 0,0,0",
        "pig:x 0,0,0",
        "pig:9 0,9,0",
        "shut-the-box 1,1",
        "shut-the-box:7 1",
    ] {
        let arguments = Vec::from_iter(["solve"].into_iter().chain(game.split(' ')));
        assert_eq!(run(&arguments, "").0, 2, "{game}");
    }
}

#[test]
fn solve_takes_the_dice_games() {
    assert_eq!(
        answer("solve pig:5 0,0,0"),
        json!({"value": "216/271", "move": "roll"})
    );
    assert_eq!(answer("solve pig-solitaire:6 0,0")["value"], "24/17");
    assert_eq!(answer("solve pig-solitaire:100 0,30")["move"], "hold");
    assert_eq!(
        answer("solve shut-the-box:six 1,2,3,4,5,6,7,8,9"),
        json!({"value": "956177159/9795520512", "move": null})
    );
    assert_eq!(
        answer("solve shut-the-box 1,2,3:3 --fields options")["options"],
        json!({"3": "1/18", "1,2": "1/18"})
    );
    let both = answers(&["solve", "pig:9", "-"], "2,4,0\n2,4,0 right\n");
    assert_eq!(both[0], both[1]);
}

#[test]
fn seeded_dice_repeat_and_play_comes_to_an_end() {
    let play = |game: &str, moves: &str| {
        let arguments = Vec::from_iter(["play", "--seed", "7"].into_iter().chain(game.split(' ')));
        let (status, out, err) = run(&arguments, moves);
        assert_eq!(status, 0, "{err}");
        out
    };
    let moves = format!("hold\nhint\n{}", "roll\n".repeat(200));
    let race = play("pig:20 0,0,0", &moves);
    assert_eq!(race, play("pig:20 0,0,0", &moves));
    assert!(
        race.contains("No: here you may play roll.") && race.contains("0.6155"),
        "{race}"
    );
    assert!(race.ends_with("win.\n"), "{race}");
    assert!(play("pig:20 0,0,0 --second", "").contains("I play roll"));
    assert!(play("pig-solitaire:10 0,0", &moves).contains("You took"));
    assert!(play("shut-the-box 1,2:3", "1 2\n").ends_with("You win.\n"));
    assert!(play("shut-the-box 1", "").ends_with("You lose.\n"));
}

#[test]
fn draw_shows_pig_and_any_dice_game() {
    assert!(
        run(&["draw", "pig", "20"], "")
            .1
            .contains("When to hold in Pig to 20")
    );
    let dot = run(&["draw", "graph", "pig:2", "0,0,0"], "").1;
    assert!(
        dot.contains("6 (1/6)") && dot.contains("pays 1") && dot.contains("dashed"),
        "{dot}"
    );
    assert!(run(&["draw", "decision", "-"], GAME).1.contains("s: go"));
}
