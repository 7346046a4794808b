//! Backgammon matches, in and out of files.
