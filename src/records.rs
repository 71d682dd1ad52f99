//! Delimited text files.
