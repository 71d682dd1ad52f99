//! The lines of a decision file, one at a time.

use std::borrow::Cow;

use hashbrown::HashMap;

use super::draft::{Draft, NO_ACTION, Outcome, number};
use super::recent::Recent;
use super::shape::{
    Columns, FORMAT, Step, fault, is_telling, lacks_probabilities, misplaces_action, not_an_amount,
};
use crate::decision::label::{Amount, Label};
use crate::error::Error;
use crate::game::Player;
use crate::limits::Meter;
use crate::markov::file::numbers::{Numbers, Rules};
use crate::markov::fraction::Fraction;
use crate::markov::probability::parse_small;
use crate::records::cell::{formula_error, is_numeric, is_one_of};
use crate::records::{
    Counts, Fields, Records, Spelling, Titles, WarningKind, Warnings, lookalikes,
};
use crate::store::Id;
use crate::text::abridge;

/// A line of two fields: a state, and who chooses there or what it pays.
struct Fact<'a> {
    fields: [Cow<'a, str>; 2],
    line: usize,
}

fn owner(word: &str) -> Option<Player> {
    let is = |name| is_one_of(word, &[name]);
    (is("max").then_some(Player::Left)).or(is("min").then_some(Player::Right))
}

fn is_fact([state, word]: &[Cow<str>; 2]) -> bool {
    !state.is_empty() && (owner(word).is_some() || is_numeric(word))
}

/// A fact in a table's own columns: the state under `from`, and the rest in the next or the reward's.
fn fact_in_columns<'a>(fields: &[Cow<'a, str>], has_actions: bool) -> Option<[Cow<'a, str>; 2]> {
    let [state, between @ .., word] = fields else {
        return None;
    };
    let is_placed = between.is_empty() || between.len() == 2 + usize::from(has_actions);
    let pair = [state.clone(), word.clone()];
    (is_placed && between.iter().all(|cell| cell.is_empty()) && is_fact(&pair)).then_some(pair)
}

/// How much a file looks like a decision file, and not a chain's.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Evidence {
    #[default]
    None,
    /// It has lines of four or five fields, but so may a matrix.
    Wide,
    /// It has a word for an action or a player, a payoff, or a header with actions or rewards.
    Sure,
}

pub(super) struct List<'a> {
    pub(super) draft: Draft,
    pub(super) warnings: Warnings,
    pub(super) evidence: Evidence,
    rules: Rules,
    numbers: Numbers,
    facts: Vec<Fact<'a>>,
    titles: Titles<'a>,
    recent: Memory,
}

/// The numbers of recent names, and the labels of recent probabilities, rewards and pairs of them.
struct Memory {
    states: Recent,
    actions: Recent,
    chances: Recent,
    rewards: Recent,
    both: HashMap<[Id; 2], Id>,
}

impl Memory {
    const SLOTS: usize = 4096;

    fn for_text(bytes: usize) -> Self {
        let slots = (bytes / 256).min(Self::SLOTS);
        Self {
            states: Recent::new(slots),
            actions: Recent::new(slots / 2),
            chances: Recent::new(slots / 4),
            rewards: Recent::new(slots / 4),
            both: HashMap::new(),
        }
    }
}

fn amount(text: &str, line: usize, numbers: &mut Numbers) -> Result<Amount, Error> {
    let size = text.strip_prefix(['-', '\u{2212}']);
    let refusal = |error: Error| match error.limit() {
        Some(_) => error,
        None => formula_error(text).unwrap_or_else(|| not_an_amount(text)),
    };
    let amount = numbers
        .amount(size.unwrap_or(text), line)
        .map_err(refusal)?;
    Ok(Amount {
        is_negative: size.is_some() && !amount.numerator.is_zero(),
        size: amount,
    })
}

impl<'a> List<'a> {
    pub(super) fn new(rules: Rules, bytes: usize) -> Self {
        Self {
            draft: Draft::default(),
            warnings: Warnings::default(),
            evidence: Evidence::None,
            rules,
            numbers: Numbers::new(rules),
            facts: Vec::new(),
            titles: Titles::default(),
            recent: Memory::for_text(bytes),
        }
    }

    pub(super) fn read(&mut self, text: &'a str, meter: &mut Meter) -> Result<(), Error> {
        let mut records = Records::new(text, FORMAT);
        let steps = self.read_steps(&mut records, meter);
        self.warnings.append(records.into_warnings());
        // A file that opens with PRISM's counts is a chain.
        let counts = Counts::opening(text).filter(|counts| counts.rows == self.draft.step_count());
        let is_sure = |fact: &Fact| {
            let is_state = self.draft.states.find(&*fact.fields[0]).is_some();
            owner(&fact.fields[1]).is_some()
                || is_state && counts.is_none_or(|c| c.line != fact.line)
        };
        if self.facts.iter().any(is_sure) {
            self.evidence = Evidence::Sure;
        }
        steps?;
        self.check_titles()?;
        self.read_facts(meter)?;
        self.numbers.check(&mut self.warnings)
    }

    fn read_steps(&mut self, records: &mut Records<'a>, meter: &mut Meter) -> Result<(), Error> {
        let has_actions = self.read_header(records);
        let (may_have_title, mut first) = (!records.has_header(), None);
        while let Some(record) = records.read()? {
            meter.tick()?;
            let line = record.line;
            let (fits, is_irregular) = (record.fits, record.is_irregular);
            if let Some(step) =
                Step::of(&record.fields, has_actions).filter(|_| fits && !is_irregular)
            {
                self.add(&step, line, meter).map_err(|e| e.at_line(line))?;
                first.get_or_insert((line, false));
                continue;
            }
            // `won 0,5` is a payoff, though it is a step if commas separate too.
            let fields = record.fields.clone();
            let in_columns = fact_in_columns(&fields, has_actions).filter(|_| !may_have_title);
            if let Some(fields) = in_columns.or_else(|| records.pair(is_fact)) {
                meter.hold(0, 2 * size_of_val(&*self.facts))?;
                self.facts.push(Fact { fields, line });
                continue;
            }
            if let Some(step) = Step::of(&fields, has_actions).filter(|_| fits) {
                self.add(&step, line, meter).map_err(|e| e.at_line(line))?;
                first.get_or_insert((line, true));
                continue;
            }
            // Facts may push a header too far down to be found. In the usual order it says nothing.
            let columns = Columns::of(&fields).filter(|columns| columns.action.is_some());
            if columns.is_some_and(|c| c.in_order().into_iter().eq(0..fields.len())) {
                continue;
            }
            let fault = || fault(&fields, has_actions).at_line(line);
            let is_above = first.is_none() && may_have_title && Columns::of(&fields).is_none();
            if !self.titles.admit(&fields, is_above, fault) {
                return Err(fault());
            }
            if is_above {
                self.doubt_order(&fields, line);
            }
        }
        if let Some((line, is_irregular)) = first
            && may_have_title
            && self.draft.is_first_apart()
        {
            let doubt = "play starts on this line, which shares no state with the others; if it \
                         is a title, put # before it";
            if is_irregular {
                return Err(Error::parse(doubt).at_line(line));
            }
            self.warnings.add(WarningKind::Layout, line, doubt);
        }
        Ok(())
    }

    fn doubt_order(&mut self, fields: &[Cow<str>], line: usize) {
        if misplaces_action(fields) {
            let doubt = "the columns are read as `from action to probability`; if this header gives \
                         another order, use those words in it";
            self.warnings.add(WarningKind::Layout, line, doubt);
        }
    }

    /// Takes the facts above the header, and says whether four fields hold an action.
    fn read_header(&mut self, records: &Records<'a>) -> bool {
        let (headings, mut header_line) = (records.headings(), 1);
        for (line, pair) in records.pairs_above(is_fact) {
            self.facts.extend(pair.map(|fields| Fact { fields, line }));
            header_line = line;
        }
        for (line, pair) in records.pairs_above(|_| true) {
            if let Some(fields) = pair.filter(|pair| !is_fact(pair)) {
                (self.titles).admit(&fields[..1], true, || fault(&fields, true).at_line(line));
            }
        }
        let Some(columns) = Columns::of(headings) else {
            self.doubt_order(headings, header_line);
            return true;
        };
        if columns.action.or(columns.reward).is_some() {
            self.evidence = Evidence::Sure;
        }
        let used = columns.in_order();
        let mut unused =
            (0..headings.len()).filter(|at| !used.contains(at) && !headings[*at].is_empty());
        if let Some(at) = unused.clone().find(|&at| is_telling(&headings[at])) {
            let doubt = format!(
                "the column `{}` is ignored; a step has one reward, and a line such as `state min` \
                 says who chooses",
                abridge(&headings[at])
            );
            self.warnings.add(WarningKind::Layout, header_line, doubt);
        } else if let Some(at) = unused.next().filter(|_| used.len() < 5) {
            let doubt = format!(
                "the column `{}` is ignored; if it holds actions or rewards, call it `action` or \
                 `reward`",
                abridge(&headings[at])
            );
            self.warnings.add(WarningKind::Layout, header_line, doubt);
        }
        columns.action.is_some() || columns.reward.is_none()
    }

    #[inline]
    fn add(&mut self, step: &Step, line: usize, meter: &mut Meter) -> Result<(), Error> {
        let (draft, recent) = (&mut self.draft, &mut self.recent);
        let mut state =
            |name| (recent.states).number(name, || number(&mut draft.states, name, meter));
        let (from, to) = (state(step.from)?, state(step.to)?);
        let action = match step.action {
            "" => NO_ACTION,
            name => (recent.actions).number(name, || number(&mut draft.actions, name, meter))?,
        };
        if self.evidence < Evidence::Sure && action != NO_ACTION {
            let is_word = !is_numeric(step.action) && step.action.contains(char::is_alphabetic);
            self.evidence = if is_word {
                Evidence::Sure
            } else {
                Evidence::Wide
            };
        }
        let label = self.label(step, line, meter)?;
        (self.draft).push((from, action), Outcome { to, label }, line, meter)
    }

    #[inline]
    fn label(&mut self, step: &Step, line: usize, meter: &mut Meter) -> Result<Id, Error> {
        let (labels, numbers, recent) =
            (&mut self.draft.labels, &mut self.numbers, &mut self.recent);
        let chance = recent.chances.number(step.probability, || {
            let mut label = Label::certain(Amount::zero(), true);
            label.chance = match parse_small(step.probability) {
                Some((above, below)) => Fraction::new(above, below),
                None => numbers.weight(step.probability, line)?,
            };
            labels.number(label, meter)
        })?;
        if step.reward.is_empty() {
            return Ok(chance);
        }
        let reward = recent.rewards.number(step.reward, || {
            labels.number(
                Label::certain(amount(step.reward, line, numbers)?, true),
                meter,
            )
        })?;
        if let Some(&label) = recent.both.get(&[chance, reward]) {
            return Ok(label);
        }
        let mut label = labels.get(reward).clone();
        label.chance = labels.get(chance).chance.clone();
        let label = labels.number(label, meter)?;
        if recent.both.len() == Memory::SLOTS {
            recent.both.clear();
        }
        recent.both.insert([chance, reward], label);
        Ok(label)
    }

    /// A mistyped first step or fact must not pass for a title.
    fn check_titles(&mut self) -> Result<(), Error> {
        let is_empty = self.draft.step_count() == 0;
        let is_state = |field: &Cow<str>| {
            let name = field.split(['=', ':']).next().unwrap_or_default();
            matches!(field.trim_start_matches('*'), "" | "min" | "max") && !field.is_empty()
                || [&**field, name]
                    .iter()
                    .any(|name| self.draft.states.find(&**name).is_some())
        };
        let is_faulty = |fields: &Fields| match fields.len() {
            _ if lacks_probabilities(fields) => true,
            ..=5 => fields.iter().take(3).any(is_state),
            _ => is_state(&fields[0]),
        };
        (self.titles).retain(|title| is_empty || is_faulty(&title.fields));
        match self.titles.likeliest_fault() {
            Some(fault) => Err(fault),
            None if is_empty => Err(Error::invalid("the file has no steps")),
            None => Ok(()),
        }
    }

    fn read_facts(&mut self, meter: &mut Meter) -> Result<(), Error> {
        let (own, entries) = (self.draft.own_lines(), self.draft.entry_lines());
        for Fact { fields, line } in std::mem::take(&mut self.facts) {
            meter.tick()?;
            let added = self.read_fact(&fields[0], &fields[1], line);
            added.map_err(|error| error.at_line(line))?;
        }
        let spelling = Spelling {
            remedy: "give each a line of its own, such as its payoff",
            is_strict: self.rules.is_strict,
        };
        let (names, payoffs) = (self.draft.states.positions(), &self.draft.payoffs);
        let is_dead_end = |state: usize| own[state] == 0 && !payoffs.contains_key(&(state as Id));
        let place = |state: usize| match own[state] {
            0 => (&*names[state], entries[state]),
            line => (&*names[state], line),
        };
        for (end, other) in lookalikes(names, is_dead_end) {
            spelling.check([place(end), place(other)], &mut self.warnings)?;
        }
        // `won = 1` has the fields of a step.
        let is_stray = |state: &usize| matches!(&*names[*state], "=" | ":" | "payoff" | "pays");
        for state in (0..names.len()).filter(|state| is_stray(state) && is_dead_end(*state)) {
            let doubt = format!(
                "this is read as a step to a state `{}`; a payoff is a state and a number alone",
                names[state]
            );
            self.warnings
                .add(WarningKind::Layout, entries[state], doubt);
        }
        // A misspelled state on the left has split an action off, or spoiled two sums.
        for (odd, usual) in lookalikes(names, |state| state > 0 && entries[state] == 0) {
            let [name, usual] = [odd, usual].map(|state| abridge(&names[state]));
            let doubt = format!(
                "no step leads to `{name}`, which looks like `{usual}`; if they are one state, \
                 spell them alike"
            );
            self.warnings.add(WarningKind::Spelling, own[odd], doubt);
        }
        // So has a misspelled action, and normalizing would mend the sums without a word.
        let actions = self.draft.actions.positions();
        for pair in lookalikes(actions, |_| self.rules.normalize) {
            let [first, second] = [pair.0, pair.1].map(|action| abridge(&actions[action]));
            let doubt = format!(
                "the actions `{first}` and `{second}` look alike; if they are one, spell them alike"
            );
            self.warnings.add(WarningKind::Spelling, None, doubt);
        }
        Ok(())
    }

    fn read_fact(&mut self, name: &str, word: &str, line: usize) -> Result<(), Error> {
        let state = self.draft.states.find(name);
        let earlier = match (state, owner(word)) {
            (None, Some(player)) if name == "*" => {
                let earlier = self.draft.default_owner.replace((player, line));
                earlier.filter(|fact| fact.0 != player).map(|fact| fact.1)
            }
            (None, _) => {
                let doubt = format!(
                    "no step names `{}`, so this line has no effect; spell the state as the steps \
                     do, or put # before the line",
                    abridge(name)
                );
                if self.rules.is_strict {
                    return Err(Error::invalid(doubt));
                }
                self.warnings.add(WarningKind::Spelling, line, doubt);
                None
            }
            (Some(state), Some(player)) => {
                let earlier = self.draft.owners.insert(state, (player, line));
                earlier.filter(|fact| fact.0 != player).map(|fact| fact.1)
            }
            (Some(state), None) => {
                let payoff = amount(word, line, &mut self.numbers)?;
                let earlier = self.draft.payoffs.insert(state, (payoff.clone(), line));
                let differs = |fact: &(Amount, usize)| fact.0.to_ratio() != payoff.to_ratio();
                earlier.filter(differs).map(|fact| fact.1)
            }
        };
        earlier.map_or(Ok(()), |earlier| {
            let name = abridge(name);
            Err(Error::invalid(format!(
                "line {earlier} says otherwise of `{name}`"
            )))
        })
    }
}
