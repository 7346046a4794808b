//! Forgetting, renaming and keeping the store private.
