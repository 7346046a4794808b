"""Checks of arguments that several modules take."""

import operator
import os
from collections.abc import Iterable
from typing import TypeVar

from ._native import Game
from .errors import UsageError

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
