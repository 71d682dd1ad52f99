//! One picture of each kind, written to the folder given as an argument or else to a temporary one.

use std::error::Error;
use std::path::PathBuf;
use std::{env, fs};

use winways::board::{Board, Drawing};
use winways::impartial::rulesets::Grundy;
use winways::markov::Distribution;
use winways::markov::penney::{Race, Table};
use winways::partizan::rulesets::{Clobber, Hackenbush, Procrastination, Towers};
use winways::partizan::{Solver, Value};
use winways::{Limits, Player, draw};

fn main() -> Result<(), Box<dyn Error>> {
    let folder = env::args_os().nth(1).map(PathBuf::from);
    let folder = folder.unwrap_or_else(|| env::temp_dir().join("winways-pictures"));
    fs::create_dir_all(&folder)?;
    let save = |name: &str, picture: String| {
        println!("{}", folder.join(name).display());
        fs::write(folder.join(name), picture)
    };

    let drawing: Drawing =
        "0-1:b 0-2:r 1-2:g 0-3:g 3-4:r 3-5:b 3-6:r 5-5:g 0-7:b 7-8:r 7-8:g".parse()?;
    let (mut solver, mut cuts) = (Solver::new(Hackenbush), Vec::new());
    for (player, label) in [(Player::Left, "L"), (Player::Right, "R")] {
        cuts.extend(
            solver
                .winning_move(&drawing, player)?
                .map(|cut| (cut, label)),
        );
    }
    let caption = "Hackenbush, with a winning cut marked";
    save("hackenbush.svg", draw::hackenbush(&drawing, cuts, caption)?)?;

    let towers: Towers = "WBW BW WBB BWWB".parse()?;
    let cube = Solver::new(Procrastination).winning_move(&towers, Player::Left)?;
    let caption = format!("Worth {} to White, who wins as shown", towers.value());
    save(
        "towers.svg",
        draw::towers(&towers, cube.map(|cube| (cube, "")), &caption)?,
    )?;

    let board: Board = "xoxo#|ox.xo|#oxoo".parse()?;
    let hop = Solver::new(Clobber).winning_move(&board, Player::Left)?;
    let cells = hop
        .into_iter()
        .flat_map(|hop| [(hop.from(), "1"), (hop.to(), "2")]);
    save(
        "clobber.svg",
        draw::board(&board, cells, "Clobber: a win for Left")?,
    )?;

    let value: Value = "{{9|6}|{2|-4},{1|0}}".parse()?;
    save(
        "thermograph.svg",
        draw::thermograph(&value.thermograph(), &value.to_string()),
    )?;

    save(
        "grundy.svg",
        draw::sequence(&Grundy::new().sequence(), 3000, "Grundy's game")?,
    )?;

    let (coin, limits) = (Distribution::uniform(['H', 'T'])?, Limits::default());
    save(
        "penney.svg",
        draw::penney_table(&Table::new(3, &coin, &limits)?, "Penney's game")?,
    )?;

    let race = Race::new(["HHT".chars(), "HTT".chars()], coin)?;
    println!("\nThe race of HHT against HTT, for Graphviz:");
    print!("{}", draw::graphviz(&race, &race.start(), &limits)?);
    Ok(())
}
