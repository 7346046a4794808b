//! Arenas and tests of likeness that do not mislead.
