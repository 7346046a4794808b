"""Many games at once, as arrays, for a learner of your own."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native, registry
from ._checks import seed_of, spec_of, whole
from ._native import Game, View
from .errors import UsageError


@dataclass(frozen=True, eq=False)
class Turns:
    """What the seat that is to choose knows, with a row for each game."""

    seats: NDArray[np.int64]
    observations: NDArray[np.float32]
    """Games by inputs."""
    action_features: NDArray[np.float32]
    """Games by actions by features. An action is known by its place among a turn's legal ones."""
    legal: NDArray[np.bool_]
    """Games by actions. There are as many of those as the widest of these turns has."""


class Batch:
    """Games that are stepped together. Each begins again when it ends.

    Chance, and a seat with one action, move by themselves. The arrays are those that `learned` is
    given, so any game has them, and they hold only what the seat has been told.
    """

    def __init__(self, game: str | Game, size: int = 64, *, seed: int = 0) -> None:
        self.game = registry.game(spec_of(game))
        self.size = whole("size", size, 1, 65536)
        self._games = _native.Games(self.game, self.size, seed_of(seed))
        self.observation_size, self.action_feature_size = self._games.sizes()

    def turns(self) -> Turns:
        """Each game's next choice."""
        seats, arrays = self._games.turns()
        return Turns(seats, *arrays)

    def step(self, actions: ArrayLike) -> NDArray[np.float32]:
        """Takes one action in each game, by its place, or raises `IllegalAction` and takes none.

        It returns games by seats: the scores from 0 to 1 where a game has just ended, or else NaN.
        """
        places = np.asarray(actions)
        if places.dtype.kind not in "iu":
            raise TypeError(f"actions are whole numbers, not {places.dtype}")
        if places.shape != (self.size,):
            raise UsageError(f"give {self.size} actions, not an array of shape {places.shape}")
        return self._games.step(places.astype(np.int64).tolist())

    def actions(self, row: int) -> list[str]:
        """The notation of one game's legal actions, by their places."""
        return self._games.actions(whole("row", row, 0, self.size - 1))

    def encode(self, view: View) -> Turns:
        """One row for a view on its turn, with the actions of `view.actions()`: for an `Agent`."""
        return Turns(np.array([view.seat], dtype=np.int64), *self._games.encode(view))

    def __repr__(self) -> str:
        return f"<Batch of {self.size} games of {self.game.name}>"
