//! Keeping trained weights in the data folder.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use bluffkit_core::Ruleset;
use bluffkit_core::parts::WeightStore;
use bluffkit_core::records::RecordId;
use bluffkit_store::{TRAINED, create_private_folder};

use crate::whole::unwritten;
use crate::{FileError, check_writable, read, write_whole};

/// A [`WeightStore`] with a file for each game and its options.
pub struct WeightFolder(PathBuf);

impl WeightFolder {
    /// The one in a data folder. Nothing is created until a training needs it.
    pub fn new(data_folder: &Path) -> WeightFolder {
        WeightFolder(data_folder.join(TRAINED))
    }

    fn path(&self, game: &Ruleset, extension: &str) -> PathBuf {
        let options = RecordId::from_bytes(game.spec().to_string().as_bytes());
        self.0.join(format!("{}-{options}.{extension}", game.id()))
    }

    /// Where a game's installed weights are, if it has any.
    pub fn installed(&self, game: &Ruleset) -> PathBuf {
        self.path(game, "weights")
    }

    /// Gives the latest weights, which are these, a name that no others will take, and returns it.
    pub fn set_latest_aside(&self, game: &Ruleset, weights: &[u8]) -> Result<PathBuf, FileError> {
        let path =
            self.path(game, &format!("tried-{:.8}", RecordId::from_bytes(weights).to_string()));
        std::fs::rename(self.path(game, "latest"), &path)
            .map_err(|error| unwritten(&path, error))?;
        Ok(path)
    }

    /// Makes the folder, and returns where a training's weights go before they are tried.
    pub fn prepare(&self, game: &Ruleset) -> Result<PathBuf, FileError> {
        let path = self.path(game, "latest");
        create_private_folder(&self.0).map_err(|error| unwritten(&self.0, error))?;
        check_writable(&path).map(|()| path)
    }

    /// Makes the latest weights those that the game is played by, and returns where they now are. Any
    /// that they replace are kept beside them.
    pub fn install_latest(&self, game: &Ruleset) -> Result<PathBuf, FileError> {
        let path = self.installed(game);
        if let Some(earlier) = self.weights(game).map_err(|cause| unwritten(&path, cause))? {
            write_whole(&self.path(game, "earlier"), |out| out.write_all(&earlier))?;
        }
        std::fs::rename(self.path(game, "latest"), &path)
            .map_err(|error| unwritten(&path, error))?;
        Ok(path)
    }
}

impl WeightStore for WeightFolder {
    fn weights(&self, game: &Ruleset) -> Result<Option<Vec<u8>>, String> {
        let path = self.installed(game);
        match read(&path) {
            Ok(file) => Ok(Some(file)),
            Err(error)
                if [ErrorKind::NotFound, ErrorKind::NotADirectory].contains(&error.kind()) =>
            {
                Ok(None)
            }
            Err(error) => Err(format!("cannot read {}: {error}", path.display())),
        }
    }
}
