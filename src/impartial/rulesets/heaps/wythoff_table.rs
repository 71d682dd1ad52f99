//! The nimbers of the smaller positions of Wythoff's game, by the definition.
//!
//! A position's options are the earlier ones in its row, its column and its diagonal. With a bit
//! set of the nimbers so far in each line, a mex takes a few words in place of thousands of moves.

use std::sync::OnceLock;

use crate::Nimber;

/// The bounds on the smaller and on the larger heap, for each table. No nimber passes the sum of
/// the heaps, so all fit 16 bits.
const SHAPES: [(usize, usize); 4] = [(64, 64), (512, 512), (2048, 2048), (64, 32_768)];

/// Each is filled when it is first needed, in well under a second.
static TABLES: [OnceLock<Vec<u16>>; SHAPES.len()] = [const { OnceLock::new() }; SHAPES.len()];

/// The nimber of two heaps, if they fit a table.
pub(super) fn nimber(smaller: usize, larger: usize) -> Option<Nimber> {
    let shape = (SHAPES.iter()).position(|&(width, height)| smaller < width && larger < height)?;
    let (width, height) = SHAPES[shape];
    let table = TABLES[shape].get_or_init(|| fill(width, height));
    Some(Nimber::new(table[larger * width + smaller].into()))
}

fn fill(width: usize, height: usize) -> Vec<u16> {
    let empty = vec![0u64; (width + height) / 64 + 1];
    let mut row = empty.clone();
    // Each column comes with the number of its words that are full.
    let mut columns = vec![(empty.clone(), 0); width];
    // The diagonals that cross the current row, by the column in which they do.
    let mut diagonals = vec![empty; width];
    let mut table = Vec::with_capacity(width * height);
    for _ in 0..height {
        row.fill(0);
        diagonals.rotate_right(1);
        diagonals[0].fill(0);
        for ((column, full), diagonal) in columns.iter_mut().zip(&mut diagonals) {
            let mut word = *full;
            while row[word] | column[word] | diagonal[word] == u64::MAX {
                word += 1;
            }
            let bit = (row[word] | column[word] | diagonal[word]).trailing_ones();
            for line in [&mut row, &mut *column, diagonal] {
                line[word] |= 1 << bit;
            }
            *full += usize::from(column[*full] == u64::MAX);
            table.push(64 * word as u16 + bit as u16);
        }
    }
    table
}
