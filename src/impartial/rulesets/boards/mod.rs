//! Impartial games played on boards.
