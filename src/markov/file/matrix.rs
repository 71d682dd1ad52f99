//! A chain as a matrix.

use super::numbers::Rules;
use super::transitions::{Reading, Transitions};
use crate::error::Error;
use crate::limits::Meter;
use crate::markov::probability::parse_weight;
use crate::records::cell::{is_missing, is_nil, is_total, total_error};
use crate::records::{Grid, WarningKind};

pub(super) fn read(mut grid: Grid, rules: Rules, meter: &mut Meter) -> Reading {
    let cells = grid.rows.iter().map(|row| size_of_val(&*row.cells));
    let mut transitions = Transitions::new(rules, 2 * cells.sum::<usize>(), meter);
    transitions.warnings = std::mem::take(&mut grid.warnings);
    let added = (grid.fault.take()).map_or_else(|| add(&grid, &mut transitions, meter), Err);
    let mut reading = transitions.finish(added, meter);
    if reading.has_wrong_sums() || (reading.is_normalized && reading.chain.is_ok()) {
        explain_sums(&grid, &mut reading);
    }
    reading
}

fn add(grid: &Grid, transitions: &mut Transitions, meter: &mut Meter) -> Result<(), Error> {
    for (label, row) in grid.labels.iter().zip(&grid.rows) {
        let state = transitions.state(label, 0, row.line)?;
        transitions.open_row(state, row.line);
    }
    let number = |name: &str| transitions.state(name, 0, grid.header_line);
    let columns: Vec<u32> =
        (grid.columns.iter().map(|name| &**name).map(number)).collect::<Result<_, _>>()?;
    let mut missing = None;
    for (from, row) in (0..).zip(&grid.rows) {
        for (&to, cell) in columns.iter().zip(&row.cells) {
            meter.tick()?;
            if is_missing(cell) {
                missing.get_or_insert((row.line, cell));
            } else if !is_zero(cell) {
                transitions.add([from, to], cell, row.line, meter)?;
            }
        }
    }
    if let Some((line, cell)) = missing {
        let doubt = format!("each `{cell}` is read as 0; write 0 or leave the cell empty");
        transitions.warnings.add(WarningKind::Number, line, doubt);
    }
    Ok(())
}

/// Most cells are 0, in a few spellings that need no arithmetic. R and spreadsheets show one as a
/// dot or a dash.
fn is_zero(cell: &str) -> bool {
    let digits = cell.strip_suffix("e+00").unwrap_or(cell);
    let (before, after) = digits.split_once('.').unwrap_or((digits, ""));
    cell.is_empty() || is_nil(cell) || (before == "0" && after.bytes().all(|byte| byte == b'0'))
}

/// Looks for the two usual reasons why rows do not sum to 1, which dividing them would hide: the
/// last column holds their totals, or the matrix is transposed. Floats only choose the message.
fn explain_sums(grid: &Grid, reading: &mut Reading) {
    let value = |cell: &str| {
        let weight = parse_weight(cell).ok();
        weight.map_or(0.0, |w| {
            w.numerator.to_f64().value() / w.denominator.to_f64().value()
        })
    };
    let is_near = |a: f64, b: f64| (a - b).abs() <= 0.005 * b;
    let mut columns = vec![0.0; grid.columns.len()];
    let (mut has_totals, mut has_unit_rows) = (columns.len() > 2, true);
    for row in &grid.rows {
        let (mut sum, mut last) = (0.0, 0.0);
        for (at, column) in columns.iter_mut().enumerate() {
            last = row
                .cells
                .get(at)
                .filter(|cell| !is_zero(cell))
                .map_or(0.0, |cell| value(cell));
            (sum, *column) = (sum + last, *column + last);
        }
        has_totals &= is_near(sum, 2.0 * last);
        has_unit_rows &= sum == 0.0 || is_near(sum, 1.0);
    }
    let doubt = match grid.columns.last() {
        Some(name) if has_totals && is_total(name) => {
            reading.chain = Err(total_error("column", name).at_line(grid.header_line));
            return;
        }
        _ if has_totals && grid.rows.len() > 1 => {
            "the last column is the sum of the others; if it holds totals, remove it"
        }
        _ if !has_unit_rows && columns.iter().all(|&sum| sum == 0.0 || is_near(sum, 1.0)) => {
            "the columns sum to 1 and the rows do not; transpose the matrix, so that each row \
             holds the steps from one state"
        }
        _ => return,
    };
    match reading.chain {
        Ok(_) => (reading.warnings).add(WarningKind::Layout, grid.header_line, doubt),
        Err(_) => {
            let message = format!("{doubt}; or else use `ChainReader::with_normalize`");
            reading.chain = Err(Error::invalid(message).at_line(grid.header_line));
        }
    }
}
