"""Training the agent `learned` by self-play."""

import json
import os
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from . import _native, registry
from ._checks import PathLike, fresh, positive, seed_of, spec_of, threads_of, whole
from ._native import Game
from .errors import DataError, UsageError
from .jobs import Progress

_USUAL_MINUTES = 10.0
# A slow game's pace, to reckon the time of a training that is given in steps.
_STEPS_A_MINUTE = 3_000_000


@dataclass(frozen=True, repr=False)
class Installation:
    """What became of weights that were tried against what you had."""

    installed: bool
    path: Path
    data: dict[str, Any]
    text: str

    def __repr__(self) -> str:
        return self.text


@dataclass(frozen=True, eq=False)
class Weights:
    """A trained network, which knows its game."""

    game: Game = field(repr=False)
    decisions: int
    file: bytes = field(repr=False)
    _minutes: float = field(repr=False, default=0.0)

    def save(self, path: PathLike, *, replace: bool = False) -> str:
        """Writes the file, and returns the agent that plays by it: `learned(weights: "PATH")`."""
        _native.save_weights(fresh(path, replace), self.file)
        return f"learned(weights: {json.dumps(os.fspath(path), ensure_ascii=False)})"

    def install(self, *, threads: int | None = None) -> Installation:
        """Makes them the game's own, as `bluffkit train` does, if they beat what you had."""
        parts = registry.current().parts
        game, trained = parts.game(self.game.spec), (self.file, self._minutes)
        found = json.loads(_native.install(parts, game, trained, threads_of(threads)))
        data = found["data"]
        return Installation(data["installed"], Path(data["weights"]), data, found["text"])


class Training:
    """Self-play for any game, with the settings of `bluffkit train`. It does not resume.

    It takes `minutes` of CPU time, or else `steps` decisions, after which one seed gives the same
    weights. `start` is earlier weights to go on from, or their file.
    """

    def __init__(
        self,
        game: str | Game,
        *,
        minutes: float | None = None,
        steps: int | None = None,
        width: int = 128,
        start: Weights | PathLike | None = None,
        seed: int = 0,
    ) -> None:
        if minutes is not None and steps is not None:
            raise UsageError("give `minutes` or `steps`, not both")
        self.game = registry.game(spec_of(game))
        self._length: tuple[float | None, int | None]
        if steps is None:
            self._minutes = positive("minutes", minutes) or _USUAL_MINUTES
            self._length = self._minutes, None
        else:
            self._minutes = whole("steps", steps, 1, 10**15) / _STEPS_A_MINUTE
            self._length = None, int(steps)
        self.latest: Weights | None = None
        """On a cluster, the weights so far. If it is stopped, they can be another's `start`."""
        self._start = whole("width", width, 16, 2048), _file_of(start), seed_of(seed)

    def run(self, *, threads: int | None = None, progress: Progress | None = None) -> Weights:
        """Runs on up to four cores. `progress` gets the seconds or steps done, and their total."""
        pace = threads_of(threads), progress
        return self._weights(*_native.train(self.game, self._length, self._start, pace))

    def _weights(self, file: bytes, decisions: int) -> Weights:
        return Weights(self.game, decisions, file, self._minutes)

    def __repr__(self) -> str:
        minutes, steps = self._length
        length = f"{steps} steps" if steps else f"{minutes} minutes"
        return f"<Training of {self.game.name} for {length}>"


def _file_of(start: Weights | PathLike | None) -> bytes | None:
    if start is None or isinstance(start, Weights):
        return None if start is None else start.file
    if not os.path.isfile(start):
        raise DataError(f"{os.fspath(start)} is not a file of weights")
    return Path(start).read_bytes()
