"""Putting shards together."""

import json
import os
from collections.abc import Iterable

from . import _native
from ._checks import listed
from .arena import ArenaResult
from .experiment import Report


def merge(pieces: Iterable[str | os.PathLike[str]]) -> ArenaResult | Report:
    """The whole result, from what each shard returned or from a `Path` to what it printed.

    It raises `DataError` if any is missing, repeated or of another run.
    """
    found = json.loads(_native.merge(listed("pieces", pieces)))
    return Report._of(found) if "files" in found else ArenaResult._of(found)
