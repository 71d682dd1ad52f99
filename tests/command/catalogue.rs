//! Every ruleset of the catalogue, through the library and the command.

use serde_json::json;
use winways::catalogue::{AnyPosition, Catalogue, Entry, Family, Rules};
use winways::{ErrorKind, Limits, Player};

use super::{answer, answers, run};

#[test]
fn every_example_is_solved_and_played() {
    let listed = answers(&["rulesets"], "");
    assert_eq!(listed.len(), Catalogue::bundled().entries().len());
    assert_eq!(run(&["rulesets"], "").1.lines().count(), listed.len());
    for entry in listed {
        let example = entry["example"].as_array().unwrap().iter();
        let example = Vec::from_iter(example.map(|word| word.as_str().unwrap()));
        assert!(entry["rules"].as_str().unwrap().ends_with('.'), "{entry}");
        assert!(example[0].starts_with(entry["name"].as_str().unwrap()));
        assert_eq!(answers(&[&["solve"], &example[..]].concat(), "").len(), 1);
        let (status, _, err) = run(&[&["play"], &example[..]].concat(), "hint\nquit\n");
        assert_eq!((status, &*err), (0, ""), "{entry}");
    }
}

#[test]
fn any_hexadecimal_code_is_a_name_by_itself() {
    for code in ["C.0", "c.30E", "8.0", "4.F", ".9"] {
        assert_eq!(
            answer(&format!("sequence {code} --up-to 30")),
            answer(&format!("sequence hexadecimal:{code} --up-to 30"))
        );
    }
    let (status, _, err) = run(&["sequence", "0.3G", "--up-to", "9"], "");
    assert!(status == 2 && err.contains("A to F"), "{err}");
}

#[test]
fn a_scored_game_has_a_winning_move_only_if_it_is_won() {
    let rules = Catalogue::bundled().open("tic-tac-toe").unwrap();
    for (text, winning) in [("xx.|oo.|...", Some("c1")), ("x..|...|...", None)] {
        let Ok(AnyPosition::Scored(game)) = rules.parse_position(text, &Limits::default()) else {
            panic!("{text}");
        };
        assert_eq!(game.winning_move().unwrap().as_deref(), winning);
    }
}

#[test]
fn every_entry_opens_as_its_family_and_its_moves_read_back() {
    let catalogue = Catalogue::bundled();
    for entry in catalogue.entries() {
        let (name, text) = entry.example().unwrap();
        let rules = catalogue.open(&name.to_uppercase()).unwrap();
        assert_eq!(rules.family(), entry.family(), "{name}");
        let rules = catalogue.open(name).unwrap();
        let moves = match rules.parse_position(text, &Limits::default()).unwrap() {
            AnyPosition::Short(game) => Vec::from_iter(game.moves(Player::Left).map(|mv| {
                let after = game.try_play(Player::Left, &mv.to_string()).unwrap();
                assert_eq!(after.to_string(), mv.after().to_string());
                mv.to_string()
            })),
            AnyPosition::Loopy(game) => Vec::from_iter(game.moves(Player::Left).map(|mv| {
                game.try_play(Player::Left, &mv.to_string()).unwrap();
                mv.to_string()
            })),
            AnyPosition::Scored(game) => {
                Vec::from_iter(game.moves().inspect(|mv| drop(game.try_play(mv).unwrap())))
            }
            AnyPosition::Mixed(game) => Vec::from_iter(
                (game.moves()).map(|mv| game.parse_move(&mv.to_string()).unwrap().to_string()),
            ),
            _ => unreachable!(),
        };
        assert!(!moves.is_empty(), "{name}");
        let picture = rules.picture(text, &[(&moves[0], "L")], "");
        assert_eq!(picture.is_ok(), rules.has_picture(), "{name}");
    }
}

#[test]
fn a_bad_name_says_what_is_wrong() {
    let catalogue = Catalogue::bundled();
    for (name, message) in [
        ("dominering", "such as domineering"),
        ("?", "nim, kayles"),
        ("subtraction", "as in `subtraction:1,3,4`"),
        ("nim:3", "takes no parameter"),
        ("impartial:pig", "no impartial variant"),
        ("graph:a->b,c", "such as `a->b`"),
    ] {
        let error = catalogue.open(name).unwrap_err();
        assert!(error.message().contains(message), "{name}: {error}");
    }
    let error = catalogue.open("impartial:count-up:x").unwrap_err();
    assert_eq!((error.kind(), error.column()), (ErrorKind::Parse, Some(20)));
    let nested = "impartial:".repeat(10_000) + "toads";
    assert_eq!(catalogue.open(&nested).unwrap().family(), Family::Impartial);
}

#[test]
fn an_entry_of_ones_own_replaces_that_of_its_name() {
    let kayles = Catalogue::bundled().open("kayles").unwrap();
    let catalogue = Catalogue::bundled().with(Entry::new("NIM", kayles));
    let value = |rules: Rules| rules.short()?.parse_position("4").ok()?.value().ok();
    assert_eq!(value(catalogue.open("nim").unwrap()), "*".parse().ok());
}

#[test]
fn the_impartial_variant_lets_either_player_make_any_move() {
    let nimber = |game: &str| answer(&format!("solve {game} --fields nimber"))["nimber"].clone();
    assert_eq!(nimber("impartial:domineering 3x6"), nimber("cram 3x6"));
    // With every cube open to both, towers are Nim heaps, and Hackenbush is all green.
    assert_eq!(nimber("impartial:towers WBBWB + nim 1"), "4");
    assert_eq!(
        nimber("impartial:hackenbush 0-1:b,1-2:r,1-3:r,3-4:b,0-4:r"),
        nimber("green-hackenbush 0-1,1-2,1-3,3-4,0-4")
    );
    let loopy = answer("solve impartial:backsliding-toads T. --fields grundy");
    assert_eq!(loopy, json!({"grundy": "inf{}"}));
}

#[test]
fn two_values_need_no_ruleset_to_be_compared() {
    for (values, order) in [("^ *", "||"), ("0.5 1/4", ">"), ("over ^", ">")] {
        assert_eq!(answer(&format!("compare {values}"))["order"], order);
    }
    let (status, _, err) = run(&["compare", "nim", "3"], "");
    assert!(status == 2 && err.contains("two positions"), "{err}");
}
