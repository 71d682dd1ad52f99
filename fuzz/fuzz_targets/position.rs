//! Every ruleset's parameters, positions and moves: no panic, and what is printed parses back.
//!
//! The input is a byte that picks the ruleset, then a position, a move and the parameters, a line each.

#![no_main]

use std::fmt::Debug;

use winways::decision::rulesets::{Pig, ShutTheBox, SolitairePig};
use winways::impartial::rulesets::*;
use winways::minimax::rulesets::{ConnectFour, DotsAndBoxes, Mnk};
use winways::partizan::rulesets::*;
use winways::retrograde::rulesets::{BackslidingToads, EasyChase, FoxAndGeese};
use winways::sum::{Many, Ruleset, Sum};
use winways::{Game, Mover, Notation};

fn check<G: Notation + Debug>(game: G, position: &str, mv: &str) {
    let Ok(position) = game.parse_position(position) else {
        return;
    };
    let text = game.format_position(&position);
    assert_eq!(
        game.parse_position(&text).as_ref(),
        Ok(&position),
        "{game:?}"
    );
    if text.len() > 500 || game.validate(&position).is_err() {
        return;
    }
    game.diagram(&position);
    for &mover in G::Mover::ALL {
        let typed = game.parse_move(&position, mv).ok();
        for mv in typed
            .into_iter()
            .chain(game.moves(&position, mover).take(2))
        {
            if let Ok(after) = game.try_play(&position, mover, &mv) {
                assert_eq!(after, Game::play(&game, &position, &mv));
                assert_eq!(
                    game.parse_position(&game.format_position(&after)),
                    Ok(after)
                );
                assert_eq!(
                    game.parse_move(&position, &game.format_move(&position, &mv)),
                    Ok(mv)
                );
            }
        }
    }
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((pick, Ok(text))) = data
        .split_first()
        .map(|(pick, rest)| (pick, str::from_utf8(rest)))
    else {
        return;
    };
    let mut lines = text.split('\n');
    let [position, mv, parameters] = [(); 3].map(|()| lines.next().unwrap_or_default());
    match pick % 48 {
        0 => check(Nim, position, mv),
        1 => check(Grundy::new(), position, mv),
        2 => check(Wythoff, position, mv),
        3 => check(CountUp::new(u64::MAX, 3).unwrap(), position, mv),
        4 => check(Chomp, position, mv),
        5 => check(Cram, position, mv),
        6 => check(GreenHackenbush, position, mv),
        7 => check(Hackenbush, position, mv),
        8 => check(Procrastination, position, mv),
        9 => check(Domineering, position, mv),
        10 => check(Clobber, position, mv),
        11 => check(Amazons, position, mv),
        12 => check(Konane, position, mv),
        13 => check(ToadsAndFrogs, position, mv),
        14 => check(Snort, position, mv),
        15 => check(Col, position, mv),
        16 => check(EasyChase::new(9).unwrap(), position, mv),
        17 => check(Sum::new(Many::new(Nim), Procrastination), position, mv),
        18 => {
            if let Ok(game) = parameters.parse::<Octal>() {
                assert_eq!(
                    game.to_string().parse::<Octal>().unwrap().to_string(),
                    game.to_string()
                );
                check(game, position, mv);
            }
        }
        19 => {
            if let Ok(game) = parameters.parse::<Subtraction>() {
                check(game, position, mv);
            }
        }
        20 => check(TopplingDominoes, position, mv),
        21 => check(NoGo, position, mv),
        22 => check(Fission, position, mv),
        23 => check(SkiJumps, position, mv),
        24 => check(Push, position, mv),
        25 => check(Shove, position, mv),
        26 => check(ElephantsAndRhinos, position, mv),
        27 => check(Cutcake, position, mv),
        28 => check(MaundyCake, position, mv),
        29 => check(PartizanEuclid, position, mv),
        30 => check(CoinTurning::turning_turtles(), position, mv),
        31 => check(CoinTurning::mock_turtles(), position, mv),
        32 => check(CoinTurning::ruler(), position, mv),
        33 => check(CoinTurning::turnips(), position, mv),
        34 => check(CoinTurning::grunt(), position, mv),
        35 => check(NodeKayles, position, mv),
        36 => check(ArcKayles, position, mv),
        37 => {
            if let Ok(game) = parameters.parse::<PartizanSubtraction>() {
                assert_eq!(game.to_string().parse().as_ref(), Ok(&game));
                check(game, position, mv);
            }
        }
        38 => {
            if let Ok(game) = parameters.parse::<Hexadecimal>() {
                check(game, position, mv);
            }
        }
        39 => check(ConnectFour, position, mv),
        40 => check(Mnk::new(3).unwrap(), position, mv),
        41 => check(DotsAndBoxes, position, mv),
        42 => check(Pig::new(100).unwrap(), position, mv),
        43 => check(SolitairePig::new(100).unwrap(), position, mv),
        44 => check(ShutTheBox::new(), position, mv),
        45 => check(BackslidingToads, position, mv),
        46 => check(FoxAndGeese, position, mv),
        _ => drop(position.parse::<Ruleset>()),
    }
});
