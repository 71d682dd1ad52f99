//! Games played on heaps of tokens.
