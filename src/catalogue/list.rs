//! A list of rulesets, and the way from a name to its rules.

use std::path::Path;

use super::entry::{Entry, Opener};
use super::rules::Rules;
use crate::error::{Error, ErrorKind};
use crate::retrograde::rulesets::{GraphFormat, GraphGame, GraphReader};
use crate::text::Word;

/// Rulesets by name. See the [module](super) for an example.
#[derive(Clone, Debug, Default)]
pub struct Catalogue(Vec<Entry>);

impl From<Entry> for Catalogue {
    fn from(entry: Entry) -> Self {
        Self(vec![entry])
    }
}

impl FromIterator<Entry> for Catalogue {
    fn from_iter<I: IntoIterator<Item = Entry>>(entries: I) -> Self {
        entries.into_iter().fold(Self::default(), Self::with)
    }
}

/// Reads the graph file at a path.
type ReadGraph<'a, E> = &'a mut dyn FnMut(&str) -> Result<GraphGame<String>, E>;

impl Catalogue {
    /// Adds an entry, in place of any that has its name.
    #[must_use]
    pub fn with(mut self, entry: Entry) -> Self {
        self.0.retain(|old| !old.is_called(entry.name()));
        self.0.push(entry);
        self
    }

    /// The entries, in the order in which they were added.
    #[must_use]
    pub fn entries(&self) -> &[Entry] {
        &self.0
    }

    /// The entry for a name, which may have a parameter.
    #[must_use]
    pub fn entry(&self, name: &str) -> Option<&Entry> {
        Some(self.find(Word::new(name))?.0)
    }

    /// Makes the rules of a name, such as `domineering`, `subtraction:1,3,4` or `0.77`.
    /// `graph:FILE` reads that file.
    ///
    /// # Errors
    /// No entry has the name, or its parameter is missing or wrong.
    pub fn open(&self, name: &str) -> Result<Rules, Error> {
        let mut reader = GraphReader::new();
        let mut read = |path: &str| {
            let unreadable = |e| Error::new(ErrorKind::Io, format!("cannot read {path}: {e}"));
            reader.read(&std::fs::read(path).map_err(unreadable)?)
        };
        let mut rules = self.open_with(name, &mut read, |error| error)?;
        rules.warnings = reader.warnings().to_vec();
        Ok(rules)
    }

    /// `blame` gets the errors that are about the name, and not about a file.
    pub(crate) fn open_with<E>(
        &self,
        name: &str,
        read: ReadGraph<'_, E>,
        blame: fn(Error) -> E,
    ) -> Result<Rules, E> {
        let (mut word, mut variants) = (Word::new(name), Vec::new());
        let mut rules = loop {
            let (entry, parameter) = self.find(word).ok_or_else(|| blame(self.unknown(word)))?;
            let rules = match (&entry.opener, parameter.filter(|it| !it.text.is_empty())) {
                (Opener::Plain(make), None) => Ok(make()),
                (Opener::Plain(_), Some(_)) => {
                    Err(word.expected(&format!("`{}`, which takes no parameter", entry.name())))
                }
                (Opener::Optional(usual, make), None) => make(usual),
                (
                    Opener::Parameter(make) | Opener::Optional(_, make) | Opener::Code(_, make),
                    Some(parameter),
                ) => parameter.parse_with(&**make),
                (Opener::Graph(make), Some(moves)) if is_inline(moves.text) => {
                    inline_graph(moves).map(make)
                }
                (Opener::Graph(make), Some(path)) => Ok(make(read(path.text)?)),
                (Opener::Variant(vary), Some(inner)) => {
                    word = inner;
                    variants.push((vary, inner));
                    continue;
                }
                (_, None) => Err(word.expected(&match entry.example() {
                    Some((example, _)) => format!("a parameter, as in `{example}`"),
                    None => format!("a parameter after `{}:`", entry.name()),
                })),
            };
            break rules.map_err(blame)?;
        };
        for (vary, inner) in variants.into_iter().rev() {
            rules = inner.parse_with(|name| vary(name, rules)).map_err(blame)?;
        }
        Ok(rules)
    }

    /// The entry and its parameter.
    fn find<'a>(&self, word: Word<'a>) -> Option<(&Entry, Option<Word<'a>>)> {
        let (name, parameter) = (word.split_once(':')).map_or((word, None), |(a, b)| (a, Some(b)));
        let named = self.0.iter().rev().find(|entry| entry.is_called(name.text));
        let is_code = |entry: &&Entry| matches!(entry.opener, Opener::Code(is, _) if is(word.text));
        (named.map(|entry| (entry, parameter)))
            .or_else(|| Some((self.0.iter().find(is_code)?, Some(word))))
    }

    /// The names that `word` may be a misspelling of.
    pub(crate) fn alike(&self, word: &str) -> Vec<&str> {
        let typed = word.split(':').next().unwrap_or("").to_lowercase();
        let letters = |text: &str| String::from_iter(text.chars().filter(|c| c.is_alphanumeric()));
        let start = String::from_iter(letters(&typed).chars().take(3));
        let is_like = |name: &&str| {
            let name = letters(name);
            start.len() == 3 && (name.starts_with(&start) || name.contains(&letters(&typed)))
        };
        self.0.iter().map(Entry::name).filter(is_like).collect()
    }

    fn unknown(&self, word: Word<'_>) -> Error {
        let names = self.0.iter().map(Entry::name);
        word.expected(&match self.alike(word.text)[..] {
            [] => format!("a ruleset ({})", Vec::from_iter(names).join(", ")),
            ref alike => format!("a ruleset, such as {}", alike.join(" or ")),
        })
    }
}

/// A small graph may be written in place of its file's name, as in `a->b,b->a`.
fn is_inline(text: &str) -> bool {
    text.contains("->") && !Path::new(text).exists()
}

fn inline_graph(moves: Word<'_>) -> Result<GraphGame<String>, Error> {
    let is_name = |name: &&str| !name.is_empty() && name.chars().all(char::is_alphanumeric);
    let mut lines = String::new();
    for mv in moves.words() {
        let ends = mv
            .text
            .split_once("->")
            .filter(|(a, b)| is_name(a) && is_name(b));
        let (from, to) = ends.ok_or_else(|| mv.expected("a file, or a move such as `a->b`"))?;
        lines += &format!("{from} {to}\n");
    }
    (GraphReader::new().with_format(GraphFormat::List)).read(lines.as_bytes())
}
