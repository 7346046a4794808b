//! Files as people save and type them.
