//! A chain as a list: one transition a line, `from to probability`.

use std::borrow::Cow;

use super::numbers::Rules;
use super::transitions::{Reading, Transitions};
use crate::error::Error;
use crate::limits::Meter;
use crate::markov::probability::parse_weight;
use crate::records::cell::{
    attribute, is_dictionary, is_missing, is_nil, is_numeric, is_one_of, is_total, total_error,
    whole,
};
use crate::records::{
    Counts, Fields, Format, Header, Record, Records, Titles, WarningKind, heading,
};
use crate::text::abridge;

const FORMAT: Format = Format { fits, header };

/// PRISM opens a file with its counts, and may name an action after each transition.
const WITH_ACTIONS: Format = Format {
    fits: |fields| match fields {
        [from, to, _, action] if whole(from).and(whole(to)).is_some() && !is_numeric(action) => {
            fits(&fields[..3])
        }
        _ => fits(fields),
    },
    header,
};

/// A matrix with this many rows has too many columns to pass for a list.
const LONG: usize = 100;

pub(crate) const PROBABILITY: &[&str] = &["probability", "prob", "p", "chance"];
pub(crate) const WEIGHT: &[&str] = &[
    "weight",
    "count",
    "counts",
    "freq",
    "frequency",
    "n",
    "value",
    "share",
];

#[inline]
fn fits(fields: &[Cow<str>]) -> bool {
    let [from, to, probability] = fields else {
        return false;
    };
    !from.is_empty() && !to.is_empty() && is_numeric(number(probability))
}

/// A transition's number, which networkx puts in a dictionary.
#[inline]
fn number(field: &str) -> &str {
    if !is_dictionary(field) {
        return field;
    }
    let found = attribute(field, PROBABILITY).or_else(|| attribute(field, WEIGHT));
    found.unwrap_or(field)
}

/// The columns `from`, `to` and `probability`: each is the only one with such a word in its heading.
pub(crate) fn named_columns(fields: &[Cow<str>]) -> [Option<usize>; 3] {
    [heading::FROM, heading::TO, PROBABILITY].map(|names| {
        let is_named = |field: &str| {
            let mut words = field.split(|c: char| !c.is_alphanumeric());
            words.any(|word| is_one_of(word, names))
        };
        let mut found = (0..fields.len()).filter(|&column| is_named(&fields[column]));
        found.next().filter(|_| found.next().is_none())
    })
}

/// A header that names all three columns may have them in any order, and others beside them.
fn header(fields: &[Cow<str>], below: &[Fields]) -> Option<Header> {
    let found = |columns: [usize; 3], is_sure, is_binding| {
        let is_distinct = (0..3).all(|i| columns[i] != columns[(i + 1) % 3]);
        let columns = columns.to_vec();
        is_distinct.then_some(Header {
            columns,
            is_sure,
            is_binding,
        })
    };
    if let [Some(from), Some(to), Some(probability)] = named_columns(fields) {
        return found([from, to, probability], true, true);
    }
    let ends = heading::ends(fields);
    if fits(fields) {
        // pandas heads the numbers of a stacked matrix with `0`.
        let is_stacked = fields[2] == "0" && (ends.is_some() || fields[0] == "level_0");
        let [from, to] = ends.unwrap_or([0, 1]);
        return found([from, to, 2], false, false).filter(|_| is_stacked);
    }
    let named = number_column(fields);
    let [from, to] = ends.or_else(|| named.and(heading::likely_ends(fields)))?;
    let mut others = (0..fields.len()).filter(|&c| c != from && c != to && !fields[c].is_empty());
    let has_numbers = |&column: &usize| {
        let is_number = |row: &Fields| row.get(column).is_some_and(|cell| is_numeric(cell));
        below.iter().any(is_number) && !is_numeric(&fields[column])
    };
    let only = others.next().filter(|_| others.next().is_none());
    let weight = named.or(only.filter(has_numbers))?;
    // Commas split the row `1,2;3,4;1` too, and leave its real separator inside the number.
    let holds_separator = |row: &Fields| {
        row.get(weight)
            .is_some_and(|cell| cell.contains([';', '\t']))
    };
    if !below.is_empty() && below.iter().all(holds_separator) {
        return None;
    }
    let is_sure = named.is_some() && from.max(to).max(weight) == 2;
    // Three headings in the usual order say nothing new, and are passed over as a title is.
    found([from, to, weight], is_sure, false).filter(|_| fields.len() > 3 || [from, to] != [0, 1])
}

/// Whether a title is such as `source target weight`.
fn is_usual_header(fields: &[Cow<str>]) -> bool {
    fields.len() == 3 && heading::ends(fields) == Some([0, 1]) && number_column(fields) == Some(2)
}

fn number_column(fields: &[Cow<str>]) -> Option<usize> {
    heading::column(fields, PROBABILITY).or_else(|| heading::column(fields, WEIGHT))
}

pub(super) struct List {
    pub(super) reading: Reading,
    /// Whether the file cannot be meant as a matrix.
    pub(super) is_evident: bool,
    /// The first few lines that lead to a word, as no row of a matrix does.
    pub(super) worded: Vec<usize>,
}

fn leads_to_word(record: &Record) -> bool {
    let is_word = |to: &str| !is_numeric(to) && !is_missing(to) && !is_nil(to);
    record.fits && is_word(&record.fields[1])
}

pub(super) fn read(text: &str, rules: Rules, meter: &mut Meter) -> List {
    let counts = Counts::opening(text);
    let mut reader = Reader {
        records: Records::new(text, counts.map_or(FORMAT, |_| WITH_ACTIONS)),
        transitions: Transitions::new(rules, text.len(), meter),
        titles: Titles::default(),
        rows: 0,
        worded: Vec::new(),
    };
    let added = reader.read(counts, meter);
    if added.as_ref().is_err_and(|error| error.limit().is_none()) {
        reader.read_worded();
    }
    let has_index = reader.records.has_index();
    let is_counted = reader.rows > 0 && counts.is_some_and(|counts| counts.rows == reader.rows);
    let is_named = reader.records.has_binding_header()
        || (reader.titles.iter()).any(|title| is_usual_header(&title.fields));
    reader
        .transitions
        .warnings
        .append(reader.records.into_warnings());
    let mut reading = reader.transitions.finish(added, meter);
    // What looks like an index may be a matrix's labels.
    reading.is_exact &= !has_index;
    List {
        is_evident: reader.rows > LONG
            || is_named
            || (is_counted && reading.is_exact && reading.chain.is_ok()),
        reading,
        worded: reader.worded,
    }
}

struct Reader<'a> {
    records: Records<'a>,
    transitions: Transitions,
    titles: Titles<'a>,
    rows: usize,
    worded: Vec<usize>,
}

impl Reader<'_> {
    fn read(&mut self, counts: Option<Counts>, meter: &mut Meter) -> Result<(), Error> {
        let may_have_title = !self.records.has_header();
        let (mut latest, mut doubtful) = ([0; 2], None);
        while let Some(record) = self.records.read()? {
            meter.tick()?;
            let (fields, line, is_first) = (&record.fields, record.line, self.rows == 0);
            if record.fits {
                let from = self.transitions.state(&fields[0], latest[0], line)?;
                latest = [
                    from,
                    self.transitions.state(&fields[1], latest[1] + 1, line)?,
                ];
                (self.transitions).add(latest, number(&fields[2]), line, meter)?;
                self.rows += 1;
                if self.rows <= LONG && leads_to_word(record) {
                    self.worded.push(line);
                }
                if is_first && may_have_title && record.is_irregular {
                    doubtful = Some(line);
                }
                continue;
            }
            let is_above = is_first && may_have_title;
            if !self.titles.admit(fields, is_above, || fault(record)) {
                let fault = fault(record);
                return Err(self.title_fault().filter(|_| is_first).unwrap_or(fault));
            }
        }
        if let Some(counts) = counts.filter(|_| may_have_title && self.rows > 0) {
            self.check_counts(counts);
        }
        // A mistyped first transition must not pass for a title, nor a title for a transition.
        let builder = &self.transitions.builder;
        let is_state = |field: &Cow<str>| builder.states.find(&**field).is_some();
        // Nor must an index stand in for a column that is missing.
        let is_short = |fields: &Fields| {
            self.records.is_over_index(fields) && missing_column(fields).is_some()
        };
        let is_faulty = |fields: &Fields| {
            (fields.iter().take(2).any(is_state) && !is_usual_header(fields)) || is_short(fields)
        };
        (self.titles).retain(|title| self.rows == 0 || is_faulty(&title.fields));
        if let Some(fault) = self.title_fault() {
            return Err(fault);
        }
        if let Some(line) = doubtful.filter(|_| builder.mentions(0) + builder.mentions(1) == 2) {
            let message = "this line is separated unlike the others and shares no state with them; \
                           if it is a title, put # before it";
            return Err(Error::parse(message).at_line(line));
        }
        Ok(())
    }

    /// The lines after a fault still show that the file is a list. As a matrix, all but its last few
    /// could pass for a title.
    fn read_worded(&mut self) {
        for _ in self.rows + self.titles.iter().count()..LONG {
            match self.records.read() {
                Ok(Some(record)) if leads_to_word(record) => self.worded.push(record.line),
                Ok(None) => break,
                _ => {}
            }
        }
    }

    /// An opening line that counts the transitions is no faulty one, even if its numbers are states.
    fn check_counts(&mut self, counts: Counts) {
        if counts.rows == self.rows && counts.states >= self.transitions.builder.states.len() {
            (self.titles).retain(|title| title.fault.line() != Some(counts.line));
        } else {
            let doubt = format!(
                "this line seems to count {} states and {} transitions, but the file has {} and \
                 {}; correct it, or put # before it",
                counts.states,
                counts.rows,
                self.transitions.builder.states.len(),
                self.rows
            );
            (self.transitions.warnings).add(WarningKind::Layout, counts.line, doubt);
        }
    }

    /// A header that lacks a column, or else the likeliest of the titles' faults.
    fn title_fault(&self) -> Option<Error> {
        let missing = self.titles.iter().find_map(|title| {
            let error = missing_column(&title.fields)?;
            Some(title.fault.line().into_iter().fold(error, Error::at_line))
        });
        missing.or_else(|| self.titles.likeliest_fault())
    }
}

fn missing_column(fields: &[Cow<str>]) -> Option<Error> {
    let [from, to] = [heading::FROM, heading::TO].map(|names| heading::column(fields, names));
    let name = match (from, to, number_column(fields)) {
        (None, Some(_), Some(_)) => "from",
        (Some(_), None, Some(_)) => "to",
        (Some(_), Some(_), None) => "probability",
        _ => return None,
    };
    Some(Error::parse(format!(
        "the column `{name}` is missing from this header; a chain needs `from`, `to` and \
         `probability`"
    )))
}

/// Why a line is no transition.
fn fault(record: &Record) -> Error {
    let error = match &record.fields[..] {
        fields if header(fields, &[]).is_some() => Error::parse(
            "this header comes after a line that reads as a transition; put # before any title",
        ),
        [label, ..] if is_total(label) => total_error("row", label),
        [blank, only] if blank.is_empty() => Error::parse(format!(
            "expected 3 fields, `from to probability`, found 1: `{}`",
            abridge(only)
        )),
        [from, to, _] if from.is_empty() || to.is_empty() => {
            Error::parse("a state's name is empty")
        }
        [_, _, field] if is_dictionary(field) && number(field) == field => {
            Error::parse("this edge has no attribute `weight` or `probability`")
        }
        [_, _, probability] => match parse_weight(number(probability)) {
            Err(error) => error,
            Ok(_) => Error::parse("expected `from to probability`"),
        },
        fields => {
            let advice = match fields {
                [_, _, whole, part] if is_numeric(whole) && is_numeric(part) => {
                    "; a decimal comma needs quotes, or semicolons or tabs between the fields"
                }
                [_, _, _, _, ..] => {
                    "; put quotes round a name with a separator in it, or name the columns in a header"
                }
                [_, last] if !is_numeric(last) => "; the probability is missing",
                _ => "",
            };
            let (count, found) = (fields.len(), abridge(&fields.join("`, `")));
            Error::parse(format!(
                "expected 3 fields, `from to probability`, found {count}: `{found}`{advice}"
            ))
        }
    };
    error.at_line(record.line)
}
