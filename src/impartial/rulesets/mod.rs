//! The bundled impartial games.

mod boards;
mod green_hackenbush;
mod heaps;

pub use boards::*;
pub use green_hackenbush::*;
pub use heaps::*;
