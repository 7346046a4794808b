"""The exceptions that bluffkit raises."""


class Error(Exception):
    """The base of the others."""


class UsageError(Error, ValueError):
    """A part, an option or a setting does not exist or makes no sense."""


class IllegalAction(Error, ValueError):
    """An action cannot be played now. The game is unchanged."""


class DataError(Error):
    """A file, a store or a shard cannot be used."""


class PartFailed(Error):
    """A game, agent or profiler broke. If it is written in Python, `__cause__` is its exception."""


class Stopped(Error):
    """`bluffkit.stop` ended the run."""
