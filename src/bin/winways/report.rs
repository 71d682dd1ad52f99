//! One answer, field by field.

use std::io::{self, Write};

use winways::Error;

use crate::failure::Failure;
use crate::field::Field;
use crate::session::Session;

/// Computes the fields that were asked for and no others. People see each field as soon as it is
/// known; JSON is printed whole by [`finish`](Self::finish).
#[derive(Debug)]
pub struct Report<'a> {
    session: &'a Session,
    wanted: Vec<&'static str>,
    object: serde_json::Map<String, serde_json::Value>,
    abridged: bool,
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
            object: serde_json::Map::new(),
            abridged: false,
        })
    }

    pub fn wants(&self, name: &str) -> bool {
        self.wanted.contains(&name)
    }

    pub fn field<F: Into<Field>>(
        &mut self,
        name: &str,
        compute: impl FnOnce() -> Result<F, Error>,
    ) -> Result<(), Failure> {
        if !self.wants(name) {
            return Ok(());
        }
        let field = compute()?.into();
        if self.session.options.json {
            self.object.insert(name.to_owned(), field.into_json());
            return Ok(());
        }
        // People are spared the fields that do not apply, unless they asked for them.
        if field.is_blank() && self.session.options.fields.is_none() {
            return Ok(());
        }
        self.session.hide_progress();
        let width = self.wanted.iter().map(|name| name.len()).max().unwrap_or(0);
        let mut label = name.replace('_', " ");
        let mut out = io::stdout().lock();
        for line in field.lines(&mut self.abridged) {
            writeln!(out, "{label:width$}  {line}")?;
            label.clear();
        }
        Ok(())
    }

    pub fn finish(self) -> Result<(), Failure> {
        self.session.hide_progress();
        let mut out = io::stdout().lock();
        if self.session.options.json {
            writeln!(out, "{}", serde_json::Value::Object(self.object))?;
        } else if self.abridged {
            writeln!(out, "(abridged at `...`; --json prints the whole)")?;
        }
        Ok(())
    }
}
