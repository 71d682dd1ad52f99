//! Each piece of the store claims what it holds, gives it back, and takes it on to the next query.

use std::sync::atomic::AtomicU32;

use super::footprint::estimated_bytes;
use super::index::Index;
use super::{Graph, Numbering, Table};
use crate::Limits;
use crate::limits::Meter;

const BOUNDS: [usize; 2] = [100_000, 100_000_000];
const COUNT: usize = 5000;
/// The bytes that each key is said to own.
const OWNED: usize = 1000;

fn query() -> Meter {
    let limits = Limits::default().max_positions(BOUNDS[0]);
    limits.max_memory(BOUNDS[1]).start()
}

/// The positions and bytes that are claimed.
fn claimed(meter: &Meter) -> [usize; 2] {
    [0, 1].map(|at| BOUNDS[at] - meter.room()[at])
}

#[track_caller]
fn assert_near(claimed: usize, held: usize) {
    assert!(
        (held..=held + held / 8).contains(&claimed),
        "{claimed} for {held}"
    );
}

#[track_caller]
fn assert_carried_over(first: &Meter, renew: impl FnOnce(&Meter)) {
    let (before, next) = (claimed(first), query());
    renew(&next);
    assert_eq!(claimed(first), [0, 0]);
    assert_near(before[0], claimed(&next)[0]);
    assert_near(before[1], claimed(&next)[1]);
}

#[test]
fn a_numbering_claims_its_positions() {
    let (mut numbering, mut meter) = (Numbering::<[u64; 32]>::default(), query());
    for key in 0..COUNT as u64 {
        numbering.number(&[key; 32], |_| OWNED, &mut meter).unwrap();
    }
    let [positions, bytes] = claimed(&meter);
    assert_near(positions, COUNT);
    assert!((COUNT * (OWNED + 256)..COUNT * (OWNED + 3 * 256)).contains(&bytes));

    let before = numbering.bytes();
    numbering.truncate(1000, |_| OWNED);
    assert_eq!(numbering.bytes(), before - (COUNT - 1000) * OWNED);
    assert_eq!(claimed(&meter)[0], 1000);
    assert_near(claimed(&meter)[1], numbering.bytes());
    assert_carried_over(&meter, |next| numbering.renew(next));
}

#[test]
fn a_table_claims_its_slots_and_what_their_keys_own() {
    let (mut table, mut meter) = (Table::<[u64; 32], AtomicU32>::of_positions(), query());
    for key in (0..COUNT as u64).map(|key| [key; 32]) {
        let hash = table.hash(&key);
        while (table.cursor(false).enter(&key, hash, |_| OWNED, &meter))
            .is_ok_and(|entry| entry.is_none())
        {
            table.grow(&mut meter).unwrap();
        }
    }
    let [positions, bytes] = claimed(&meter);
    assert_near(positions, COUNT);
    assert_near(bytes, COUNT * (OWNED + 256));

    table.retain(|_, key, _| key[0] < 1000, |_| OWNED);
    assert_near(bytes - claimed(&meter)[1], (COUNT - 1000) * OWNED);
    assert_carried_over(&meter, |next| table.renew(next));
}

#[test]
fn a_graph_claims_its_moves_and_reverses_only_those_between_its_nodes() {
    let (mut graph, mut meter) = (Graph::default(), query());
    for node in 0..COUNT as u32 {
        graph.push_move(node + 1, &meter).unwrap();
        graph.close_node(&meter).unwrap();
    }
    assert!((8 * COUNT..17 * COUNT).contains(&claimed(&meter)[1]));

    let reversed = graph.reversed(&mut meter).unwrap();
    assert!(reversed.targets(0).is_empty());
    assert!((1..COUNT as u32).all(|node| reversed.targets(node) == [node - 1]));
    drop(reversed);
    assert_carried_over(&meter, |next| graph.renew(next));
}

fn has(index: &Index, hash: u32, id: u32) -> bool {
    index
        .find(hash, |held| (held == id).then_some(()))
        .is_some()
}

#[test]
fn forgetting_keeps_the_ids_that_overflowed_round_the_end_of_the_index() {
    let mut index = Index::default();
    index.grow(&mut query()).unwrap();
    (0..10).for_each(|id| index.insert(u32::MAX, id));
    index.retain(|id| id >= 5);
    assert!((0..10).all(|id| has(&index, u32::MAX, id) == (id >= 5)));
}

#[test]
fn growth_that_was_cut_short_brings_back_nothing_that_was_forgotten() {
    for budget in 0..150 {
        let (mut index, mut meter) = (Index::default(), query());
        index.grow(&mut meter).unwrap();
        (0..50).for_each(|id| index.insert(index.hash(&id), id));
        meter.set_budget(Some(budget));
        let _ = index.grow(&mut meter);
        assert_carried_over(&meter, |next| index.renew(next));

        index.retain(|id| id % 2 == 0);
        index.grow(&mut query()).unwrap();
        assert!((0..50).all(|id| has(&index, index.hash(&id), id) == (id % 2 == 0)));
    }
}

#[test]
fn an_estimate_is_at_least_what_a_position_owns_and_not_many_times_that() {
    fn check<T: std::hash::Hash>(items: Vec<T>, beside: usize) {
        let (owned, estimate) = (size_of_val(&*items) + beside, estimated_bytes(&items));
        assert!(
            (owned..4 * owned).contains(&estimate),
            "{estimate} for {owned}"
        );
    }
    let one_of_many = std::iter::repeat_n(None, 99).chain([Some("piece".to_owned())]);
    check(Vec::from_iter(one_of_many), 5);
    check(vec![None::<u32>; 100], 0);
    check(vec![Vec::<u8>::new(); 100], 0);
    check(vec![vec![0u8; 100]; 100], 100 * 100);
}
