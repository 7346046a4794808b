"""Checks of arguments that several modules take."""

import math
import operator
import os
from collections.abc import Iterable
from typing import TypeVar

from ._native import Game
from .errors import DataError, UsageError

T = TypeVar("T")
PathLike = str | os.PathLike[str]


def whole(name: str, value: int, least: int, most: int = 2**32 - 1) -> int:
    """A whole number within bounds, as a plain `int`."""
    try:
        number = operator.index(value)
    except TypeError:
        raise TypeError(f"`{name}` must be a whole number, not {value!r}") from None
    if not least <= number <= most:
        raise UsageError(f"`{name}` must be from {least} to {most}, not {number}")
    return number


def seed_of(value: int) -> int:
    return whole("seed", value, 0, 2**64 - 1)


def spec_of(game: str | Game) -> str:
    return game.spec if isinstance(game, Game) else game


def listed(name: str, values: Iterable[T]) -> list[T]:
    """A list, unless a lone string would be taken apart for one."""
    if isinstance(values, str) or not isinstance(values, Iterable):
        raise TypeError(f"`{name}` must be a list, such as [{values!r}]")
    return list(values)


USUAL_MB = 4096


def threads_of(threads: int | None) -> int | None:
    return None if threads is None else whole("threads", threads, 1, 1024)


def limits_of(threads: int | None, memory_mb: int) -> tuple[int | None, int]:
    """The threads and memory of a solver."""
    return threads_of(threads), whole("memory_mb", memory_mb, 1, 2**18)


def positive(name: str, value: float | None) -> float | None:
    if value is not None and not 0 < value < math.inf:
        raise UsageError(f"`{name}` must be a number above 0, not {value}")
    return None if value is None else float(value)


def fresh(path: PathLike, replace: bool) -> PathLike:
    """A path to write to, unless that would lose a file."""
    if not replace and os.path.lexists(path):
        raise DataError(f"{os.fspath(path)} is there already; `replace=True` replaces it")
    return path
