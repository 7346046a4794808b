//! The general game player, over HTTP.
