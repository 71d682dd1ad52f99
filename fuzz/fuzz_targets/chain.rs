//! Chain files and distributions: no panic, and what is printed parses back.

#![no_main]

use winways::Limits;
use winways::markov::{Chain, Distribution};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let limits = Limits::default().max_memory(1 << 20);
    if let Ok(chain) = Chain::from_bytes(bytes, &limits) {
        let again: Chain<String> = chain.to_string().parse().unwrap();
        assert_eq!(again.start(), chain.start());
        let sorted = |chain: &Chain<String>| {
            let mut all = Vec::from_iter(
                chain
                    .transitions()
                    .map(|(a, b, p)| (a.clone(), b.clone(), p)),
            );
            all.sort();
            all
        };
        assert_eq!(sorted(&again), sorted(&chain));
    }
    if let Ok(Ok(symbols)) = str::from_utf8(bytes).map(str::parse::<Distribution<char>>) {
        let again: Distribution<char> = symbols.to_string().parse().unwrap();
        assert!(again.iter().eq(symbols.iter()));
    }
});
