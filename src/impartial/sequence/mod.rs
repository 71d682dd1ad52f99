//! Nim-sequences.
