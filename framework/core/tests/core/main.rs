//! The core's public interface.

mod beliefs;
mod records;
