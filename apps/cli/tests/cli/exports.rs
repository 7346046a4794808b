//! What `export` writes, and what it never harms.
