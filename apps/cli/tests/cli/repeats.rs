//! Games that repeat are no evidence.
