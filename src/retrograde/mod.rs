//! Games with cycles.
