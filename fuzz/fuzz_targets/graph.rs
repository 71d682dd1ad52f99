//! Graph files: no panic, and what is printed parses back.

#![no_main]

use winways::retrograde::rulesets::GraphGame;
use winways::{Limits, Notation};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(graph) = GraphGame::from_bytes(bytes, &Limits::default()) else {
        return;
    };
    let again: GraphGame<String> = graph.to_string().parse().unwrap();
    let [mut ours, mut theirs] = [&graph, &again].map(|graph| Vec::from_iter(graph.edges()));
    ours.sort();
    theirs.sort();
    assert_eq!(ours, theirs);
    for state in graph.states() {
        assert_eq!(
            graph.parse_position(&graph.format_position(state)).as_ref(),
            Ok(state)
        );
    }
});
