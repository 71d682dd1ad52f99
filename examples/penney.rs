//! Penney's game: whichever three tosses you pick, your opponent can pick better.

use winways::markov::Distribution;
use winways::markov::penney::{Race, best_replies};
use winways::{Error, Limits};

fn main() -> Result<(), Error> {
    println!("A coin is tossed until HHT or HTT appears.");
    for coin in ["H=1/2,T=1/2", "H=1/5,T=4/5"] {
        let race = Race::new(["HHT", "HTT"].map(str::chars), coin.parse()?)?;
        let wins: Vec<String> = race.odds()?.wins().map(|p| p.to_string()).collect();
        let tosses = race.expected_steps()?.expect("both patterns can appear");
        let wins = wins.join(" and ");
        println!("  With {coin} they win with {wins}, after {tosses} tosses on average.");
    }

    println!("With a fair coin, every triple has a reply that beats it:");
    let coin = Distribution::uniform(['0', '1'])?;
    for triple in (0..8).map(|n| format!("{n:03b}")) {
        let best = best_replies(triple.chars(), &coin, &Limits::default())?;
        for reply in best.patterns().map(String::from_iter) {
            println!("  {reply} beats {triple} with {}", best.probability());
        }
    }
    Ok(())
}
