//! The bundled partizan games.
