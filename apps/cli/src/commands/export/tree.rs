//! Exporting a game's rules, as a tree in Gambit's format.

use std::ffi::OsStr;
use std::io::Write;

use anyhow::{Result, bail};
use serde_json::json;

use super::Export;
use crate::context::Context;
use crate::output::say;
use crate::{Usage, files};

impl Export {
    pub(super) fn asks_for_tree(&self) -> bool {
        let extension = || self.out.as_ref()?.extension();
        self.format
            .as_ref()
            .map(OsStr::new)
            .or_else(extension)
            .is_some_and(|name| name.eq_ignore_ascii_case("efg"))
    }

    pub(super) fn write_tree(&self, context: &Context) -> Result<()> {
        if self.game.is_none() || self.player.is_some() || !self.only.is_empty() {
            bail!(Usage("an .efg file holds a game's rules, and no records; name a game, and leave out --player and --only".into()));
        }
        self.check_out()?;
        let text = bluffkit_efg::write(&context.game(self.game.as_ref())?)?;
        let Some(path) = &self.out else {
            return Ok(std::io::stdout().write_all(text.as_bytes())?);
        };
        files::write_whole(path, |out| out.write_all(text.as_bytes()))?;
        Ok(match context.json {
            true => say!("{}", json!({"exported": 1})),
            false => say!("Exported the game's tree to {}.", path.display()),
        }?)
    }
}
