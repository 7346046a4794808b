//! Servers under silent, idle and slow peers.
