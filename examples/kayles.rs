//! Finds and proves the period of Kayles, then wins from a row of 10^18 pins.

use winways::impartial::Solver;
use winways::impartial::rulesets::{Heaps, Octal};
use winways::{Error, Game};

fn main() -> Result<(), Error> {
    let kayles = Octal::kayles();
    let sequence = kayles.sequence();
    println!("Kayles is the octal game {kayles}: knock down one pin, or two side by side.");
    println!("The values of rows of pins, twelve to a line:");
    let values = Vec::from_iter(sequence.values(107)?.map(|value| value.get().to_string()));
    for (line, values) in values.chunks(12).enumerate() {
        println!("{:4}: {}", 12 * line, values.join(" "));
    }

    println!(
        "\nThe last lines repeat, but it takes the Guy-Smith theorem to know that they always will."
    );
    for up_to in [107, 200] {
        match sequence.period(up_to)? {
            None => println!("Rows up to {up_to} prove nothing."),
            Some(proved) => println!(
                "Rows up to {} prove period {} from row {} on.",
                proved.proved_at(),
                proved.period(),
                proved.preperiod()
            ),
        }
    }

    let row = Heaps::from([10u64.pow(18)]);
    let mut solver = Solver::new(&kayles);
    println!("\nSo a row of {row} pins is worth {}.", solver.value(&row)?);
    if let Some(mv) = solver.winning_move(&row)? {
        println!("Win by leaving {}.", kayles.play(&row, &mv));
    }
    Ok(())
}
