"""Stored games, and their features as arrays."""

import json
import os
import tempfile
import warnings
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._checks import PathLike, listed, spec_of
from ._native import Game
from .errors import DataError, UsageError
from .registry import current


@dataclass(frozen=True)
class Imported:
    """What became of the games of an import. `errors` has the reason for each rejection."""

    imported: int
    duplicates: int
    rejected: int
    replaced: int
    flagged: int
    errors: list[str]


@dataclass(frozen=True, eq=False)
class Features:
    """A row for each hidden object at each moment: what an opponent had seen, and the truth."""

    X: NDArray[np.float32]
    y: NDArray[np.int64]
    """Each row's label, as an index into `label_names`."""
    game: NDArray[np.int64]
    """Its game's number in the store. Split by this, since one game's rows give each other away."""
    step: NDArray[np.int64]
    """How many steps of that game had been taken."""
    object: NDArray[np.int64]
    """Which object it is."""
    feature_names: list[str]
    label_names: list[str]


class Store:
    """The games in a data folder, which is the program's unless one is named."""

    def __init__(self, path: PathLike | None = None) -> None:
        folder = _native.data_folder() if path is None else path
        if folder is None:
            raise UsageError("you have no data folder; name one")
        self.path = Path(folder).absolute()

    def players(self) -> dict[str, int]:
        """How many games each player has finished."""
        return dict(_native.players(self._existing()))

    def import_logs(
        self,
        game: str | Game,
        paths: PathLike | Iterable[PathLike],
        *,
        players: Iterable[str] = (),
        replace: bool = False,
        keep_copies: bool = False,
    ) -> Imported:
        """Does what `bluffkit import` does. It warns of each game that it rejects, and goes on."""
        named = [paths] if isinstance(paths, str | os.PathLike) else list(paths)
        tally = _native.import_files(
            current().parts,
            self.path,
            spec_of(game),
            named,
            listed("players", players),
            (replace, keep_copies),
        )
        return Imported(**json.loads(tally))

    def add(self, records: str) -> Imported:
        """Stores the games of `Match.record` or `ArenaResult.records`."""
        if not isinstance(records, str):
            raise TypeError(f"`records` is text, not {records!r}; an arena needs `record=True`")
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "records")
            path.write_text(records, encoding="utf-8")
            with warnings.catch_warnings(action="ignore"):
                # A game with no log format, so that the text is read only as records.
                tally = self.import_logs("maze", path)
        if tally.errors:
            raise DataError(tally.errors[0].replace(str(path), "the records"))
        return tally

    def features(
        self,
        game: str | Game,
        player: str,
        *,
        extractor: str = "default",
        at: Literal["moves", "end"] = "moves",
    ) -> Features:
        """A player's objects in play after each of their `moves`, or all at each game's `end`."""
        if at not in ("moves", "end"):
            raise UsageError(f"`at` is 'moves' or 'end', not {at!r}")
        rows, facts, feature_names, label_names = _native.features(
            current().parts, self._existing(), spec_of(game), player, extractor, at == "moves"
        )
        labels, games, steps, objects = facts.T.copy()
        return Features(rows, labels, games, steps, objects, feature_names, label_names)

    def _existing(self) -> Path:
        if not self.path.is_dir():
            raise DataError(f"there is no store at {self.path}")
        return self.path

    def __repr__(self) -> str:
        return f"Store({str(self.path)!r})"
