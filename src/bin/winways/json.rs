//! JSON, written as it is made, since the text of an answer can be far larger than the answer.

use std::io::{self, Write};

use winways::Limits;

use crate::failure::Failure;

/// A line shorter than this is printed whole or not at all.
const CHUNK: usize = 1 << 20;

/// One line of standard output.
pub struct Json {
    pending: Vec<u8>,
    limits: Limits,
}

impl Json {
    pub fn new(limits: Limits) -> Self {
        let pending = Vec::new();
        Self { pending, limits }
    }

    pub fn raw(&mut self, text: &str) -> Result<(), Failure> {
        self.pending.extend_from_slice(text.as_bytes());
        if self.pending.len() >= CHUNK {
            self.limits.check()?;
            io::stdout().write_all(&self.pending)?;
            self.pending.clear();
        }
        Ok(())
    }

    pub fn string(&mut self, text: &str) -> Result<(), Failure> {
        serde_json::to_writer(&mut self.pending, text).map_err(io::Error::from)?;
        Ok(())
    }

    pub fn array<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        mut write: impl FnMut(&mut Self, T) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        self.raw("[")?;
        for (index, item) in items.into_iter().enumerate() {
            self.raw(if index > 0 { "," } else { "" })?;
            write(self, item)?;
        }
        self.raw("]")
    }

    pub fn object<'a, T>(
        &mut self,
        entries: impl IntoIterator<Item = (&'a str, T)>,
        mut write: impl FnMut(&mut Self, T) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        self.raw("{")?;
        for (index, (name, item)) in entries.into_iter().enumerate() {
            self.raw(if index > 0 { "," } else { "" })?;
            self.string(name)?;
            self.raw(":")?;
            write(self, item)?;
        }
        self.raw("}")
    }

    pub fn finish(mut self) -> Result<(), Failure> {
        self.pending.push(b'\n');
        Ok(io::stdout().write_all(&self.pending)?)
    }
}
