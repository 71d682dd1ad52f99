//! Grids and graphs that rulesets share.
