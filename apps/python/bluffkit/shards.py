"""Putting shards together."""

import json
import os
from collections.abc import Iterable
from pathlib import Path

from . import _native
from ._checks import listed
from .arena import ArenaResult
from .experiment import Report


def _piece(given: str | os.PathLike[str]) -> str | Path:
    return given if isinstance(given, str) and given.lstrip().startswith("{") else Path(given)


def merge(pieces: Iterable[str | os.PathLike[str]]) -> ArenaResult | Report:
    """The whole result, from what each shard returned or from the file that it printed to.

    It raises `DataError` if any is missing, repeated or of another run.
    """
    found = json.loads(_native.merge([_piece(piece) for piece in listed("pieces", pieces)]))
    return Report._of(found) if "files" in found else ArenaResult._of(found)
