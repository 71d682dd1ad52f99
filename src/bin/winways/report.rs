//! One answer, field by field.

use std::io::{self, Write};

use winways::Error;

use crate::failure::Failure;
use crate::field::Field;
use crate::json::Json;
use crate::session::Session;

/// Computes the fields that were asked for and no others. People see each field as soon as it is
/// known; JSON is printed whole by [`finish`](Self::finish).
pub struct Report<'a> {
    session: &'a Session,
    wanted: Vec<&'static str>,
    object: Vec<(&'static str, Entry<'a>)>,
    abridged: bool,
}

enum Entry<'a> {
    Whole(Field),
    Items(Box<dyn Iterator<Item = Field> + 'a>),
}

impl<'a> Report<'a> {
    /// The `usual` fields are given unless `--fields` leaves them out, and the `extra` ones only
    /// when it names them.
    pub fn new(
        session: &'a Session,
        usual: &[&'static str],
        extra: &[&'static str],
    ) -> Result<Self, Failure> {
        let known = [usual, extra].concat();
        let find = |name: &String| {
            let found = known.iter().find(|known| **known == name.trim());
            found.copied().ok_or_else(|| {
                let known = known.join(", ");
                Failure::usage(format!("no field `{name}` here; the fields are {known}"))
            })
        };
        let wanted = match &session.options.fields {
            Some(names) => names.iter().map(find).collect::<Result<_, _>>()?,
            None => usual.to_vec(),
        };
        Ok(Self {
            session,
            wanted,
            object: Vec::new(),
            abridged: false,
        })
    }

    pub fn wants(&self, name: &str) -> bool {
        self.wanted.contains(&name)
    }

    pub fn field<F: Into<Field>>(
        &mut self,
        name: &'static str,
        compute: impl FnOnce() -> Result<F, Error>,
    ) -> Result<(), Failure> {
        if !self.wants(name) {
            return Ok(());
        }
        let field = compute()?.into();
        if self.session.options.json {
            self.object.push((name, Entry::Whole(field)));
            return Ok(());
        }
        // People are spared the fields that do not apply, unless they asked for them.
        if field.is_blank() && self.session.options.fields.is_none() {
            return Ok(());
        }
        self.show(name, &field)
    }

    /// A list whose items are made one at a time, as they are printed.
    pub fn list(
        &mut self,
        name: &'static str,
        items: impl Iterator<Item = Field> + 'a,
    ) -> Result<(), Failure> {
        if !self.wants(name) {
            return Ok(());
        }
        if self.session.options.json {
            self.object.push((name, Entry::Items(Box::new(items))));
            return Ok(());
        }
        let (mut items, limits) = (items, self.session.limits());
        self.show(name, &items.next().into())?;
        items.try_for_each(|item| {
            limits.check()?;
            self.show("", &item)
        })
    }

    fn show(&mut self, name: &str, field: &Field) -> Result<(), Failure> {
        self.session.hide_progress();
        let width = self.wanted.iter().map(|name| name.len()).max().unwrap_or(0);
        let mut label = name.replace('_', " ");
        let mut out = io::stdout().lock();
        for line in field.lines(&mut self.abridged, &self.session.limits())? {
            writeln!(out, "{label:width$}  {line}")?;
            label.clear();
        }
        Ok(())
    }

    pub fn finish(self) -> Result<(), Failure> {
        self.session.hide_progress();
        if self.session.options.json {
            let mut out = Json::new(self.session.limits());
            out.object(self.object, |out, entry| match entry {
                Entry::Whole(field) => field.write_json(out),
                Entry::Items(items) => out.array(items, |out, item| item.write_json(out)),
            })?;
            out.finish()?;
        } else if self.abridged {
            writeln!(io::stdout(), "(abridged at `...`; --json prints the whole)")?;
        }
        Ok(())
    }
}
