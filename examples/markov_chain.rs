//! Penney's odds the other way: a chain whose eight states are the last three tosses.

use winways::markov::{Chain, Distribution};
use winways::{BigRational, Error};

/// The probability that the triple `first` appears before `second`.
fn beats(first: usize, second: usize) -> Result<BigRational, Error> {
    // A toss shifts the triple along. The players' rows stay 0, which makes them absorbing.
    let mut weights = [[0; 8]; 8];
    for last in (0..8).filter(|&last| last != first && last != second) {
        for toss in [0, 1] {
            weights[last][(2 * last + toss) % 8] = 1;
        }
    }
    // After three tosses, every state is as likely as any other.
    let start = Distribution::uniform(0..8)?;
    let absorption = Chain::from_weights(weights)?.solver().absorption(&start)?;
    Ok(absorption.probability(&first))
}

fn main() -> Result<(), Error> {
    println!("The state is the last three tosses of a fair coin, and starts uniform.");
    println!("001 comes before 010 with {}.", beats(0b001, 0b010)?);
    println!("100 comes before 000 with {}.", beats(0b100, 0b000)?);
    println!("Solving the chain for every pair gives the best replies:");
    for triple in 0..8 {
        let replies = (0..8).filter(|&reply| reply != triple);
        let odds = replies.map(|reply| Ok((beats(reply, triple)?, reply)));
        let odds: Vec<_> = odds.collect::<Result<_, Error>>()?;
        let (probability, reply) = odds.iter().max().expect("there are seven replies");
        println!("  {reply:03b} beats {triple:03b} with {probability}");
    }
    Ok(())
}
