//! Proves the long periods of octal games from nothing, and checks them against the reference.
//!
//! Other codes of the reference can be named: `cargo bench --bench periods -- 0.454`.

#[path = "../tests/common/mod.rs"]
mod common;

use std::time::Instant;

use winways::impartial::rulesets::Octal;
use winways::{Error, Limits};

fn main() -> Result<(), Error> {
    let mut codes = Vec::from_iter(std::env::args().filter(|word| word.parse::<Octal>().is_ok()));
    // The usual five are within the search that any heap too large for memory is given.
    let mut limits = Limits::none();
    if codes.is_empty() {
        limits = Limits::default();
        codes.extend(["0.16", "0.56", "0.127", "0.376", "0.354"].map(String::from));
    }
    let reference = common::rows("octal");
    println!("code       period  preperiod  proved at  seconds");
    for code in codes {
        let row = reference.iter().find(|row| row[0] == code && row[3] != "?");
        let row = row.expect("the reference has no period for this code");
        let start = Instant::now();
        let sequence = code
            .parse::<Octal>()?
            .sequence()
            .with_limits(limits.clone());
        let proved = sequence.period(u64::MAX)?.expect("no period was proved");
        let seconds = start.elapsed().as_secs_f64();
        let (period, preperiod, heap) = (proved.period(), proved.preperiod(), proved.proved_at());
        println!("{code:6} {period:10} {preperiod:10} {heap:10} {seconds:8.3}");
        assert_eq!([period.to_string(), preperiod.to_string()], row[3..]);
    }
    Ok(())
}
