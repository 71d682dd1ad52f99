//! Surreal numbers and the values of games that are not numbers.

use winways::partizan::Value;
use winways::{Error, Surreal};

fn main() -> Result<(), Error> {
    println!("Each day adds a number in every gap:");
    for day in 0..3 {
        let born: Vec<String> = Surreal::born_by(day).map(|x| x.to_string()).collect();
        println!("  by day {day}: {}", born.join(", "));
    }

    let x = Surreal::from_options([2.into(), 3.into()], [4.into(), 5.into()])?;
    let signs: String = x.signs().map(|sign| sign.to_string()).collect();
    println!("{{2,3|4,5}} is the simplest number between 3 and 4: {x}.");
    println!(
        "It is born on day {}, and its sign expansion is {signs}.",
        x.birthday()
    );
    if let (Some(left), Some(right)) = x.options() {
        println!(
            "Its canonical form is {{{left}|{right}}}, and its square is {}.",
            &x * &x
        );
    }

    if let Err(error) = Surreal::from_options([Surreal::ZERO], [Surreal::ZERO]) {
        println!("As a number, {{0|0}} is an error: {error}.");
    }
    println!("As a game it is {}.", "{0|0}".parse::<Value>()?);

    let hot: Value = "{3|2||-1}".parse()?;
    let (mean, temperature) = (hot.mean(), hot.temperature());
    println!("{hot:#} is worth {mean} on average, and moving in it is worth {temperature}.");
    println!(
        "With that tax on every move it cools to {}.",
        hot.cool(&temperature)?
    );
    Ok(())
}
