//! Requests that answer another game or an earlier position.
