"""How every seat plays everywhere in a small game, as arrays."""

import json
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._checks import USUAL_MB, PathLike, fresh, limits_of, spec_of
from ._native import Game
from .errors import UsageError
from .registry import current


class Policy:
    """A row for each situation with a choice, and a column for each action's notation.

    All policies of one game have the same rows and columns. The arrays cannot be written to:
    `with_probabilities` makes another policy.
    """

    def __init__(self, strategy: _native.Strategy) -> None:
        self._strategy = strategy

    @staticmethod
    def uniform(game: str | Game, *, memory_mb: int = USUAL_MB) -> "Policy":
        """Every action alike."""
        rules = current().parts.game(spec_of(game))
        return Policy(_native.uniform(rules, limits_of(None, memory_mb)))

    @cached_property
    def _rows(self) -> list[dict[str, Any]]:
        rows: list[dict[str, Any]] = json.loads(self._strategy.situations())
        return rows

    @cached_property
    def situations(self) -> list[str]:
        """What the seat has been told, in the game's words."""
        return [row["words"] for row in self._rows]

    @cached_property
    def actions(self) -> list[str]:
        """The columns."""
        names = (choice["action"] for row in self._rows for choice in row["choices"])
        return list(dict.fromkeys(names))

    @cached_property
    def seats(self) -> NDArray[np.int64]:
        """Whose turn each row is."""
        return _locked(np.array([row["seat"] for row in self._rows], dtype=np.int64))

    @cached_property
    def reach(self) -> NDArray[np.float64]:
        """The share of games that come to each row, when every seat plays so."""
        return _locked(np.array([row["reach"] for row in self._rows], dtype=np.float64))

    @cached_property
    def probabilities(self) -> NDArray[np.float64]:
        """How often each action is taken. Each row adds up to 1."""
        return self._table("probability", 0.0)

    @cached_property
    def values(self) -> NDArray[np.float64]:
        """What each action brings on average, in the game's stakes; NaN where it is not legal."""
        return self._table("value", np.nan)

    @cached_property
    def legal(self) -> NDArray[np.bool_]:
        """Which actions each row has."""
        return _locked(~np.isnan(self.values))

    def _table(self, field: str, missing: float) -> NDArray[np.float64]:
        columns = {name: column for column, name in enumerate(self.actions)}
        table = np.full((len(self._rows), len(columns)), missing)
        for cells, row in zip(table, self._rows, strict=True):
            for choice in row["choices"]:
                cells[columns[choice["action"]]] = choice[field]
        return _locked(table)

    def with_probabilities(self, probabilities: ArrayLike) -> "Policy":
        """The policy that plays in proportion to these, which have the shape of its own."""
        given = np.asarray(probabilities, dtype=np.float64)
        if given.shape != self.legal.shape:
            raise UsageError(f"the shape must be {self.legal.shape}, not {given.shape}")
        faults = {
            "has a weight that is negative or not finite": ~(np.isfinite(given) & (given >= 0)),
            "gives weight to an action that is not legal": (given > 0) & ~self.legal,
            "has no weight above 0": ~(given > 0).any(axis=1, keepdims=True),
        }
        for fault, cells in faults.items():
            if cells.any():
                row = int(np.argwhere(cells)[0, 0])
                raise UsageError(f"row {row} ({self.situations[row]}) {fault}")
        weights = {
            row["key"]: dict(zip(self.actions, (cells / cells.max()).tolist(), strict=True))
            for row, cells in zip(self._rows, given, strict=True)
        }
        return Policy(self._strategy.reweighted(weights))

    def save(self, path: PathLike, *, replace: bool = False) -> None:
        """Writes the file that the agent `solution(file: "PATH")` plays."""
        self._strategy.save(fresh(path, replace))

    def __repr__(self) -> str:
        return f"<Policy for {self._strategy.game():.200}>"


def _locked(array: NDArray[Any]) -> NDArray[Any]:
    array.flags.writeable = False
    return array
