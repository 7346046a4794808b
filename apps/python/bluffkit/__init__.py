"""Games with hidden information: rules, agents, arenas and player profiling.

A part is written as on the command line: `"ghosts"`, `"ismcts(nodes: 200)"`, `"knn(k: 5)"`.

>>> import bluffkit
>>> match = bluffkit.game("ghosts").start(seed=1)
>>> while not match.over:
...     match.play(match.view().actions()[-1])
>>> sum(match.scores)
1.0
"""

from ._native import VERSION, Game, Match, View, World
from .agents import Agent, Bot
from .arena import Arena, ArenaResult
from .batch import Batch, Turns
from .errors import DataError, Error, IllegalAction, PartFailed, Stopped, UsageError
from .experiment import Experiment, Report
from .jobs import stop
from .policy import Policy
from .registry import game, load_plugin, parts, register_agent, register_profiler
from .shards import merge
from .solving import Exploitation, Solution, exploit, solve
from .store import Features, Imported, Store
from .training import Installation, Training, Weights

__version__ = VERSION

__all__ = [
    "Agent",
    "Arena",
    "ArenaResult",
    "Batch",
    "Bot",
    "DataError",
    "Error",
    "Experiment",
    "Exploitation",
    "Features",
    "Game",
    "IllegalAction",
    "Imported",
    "Installation",
    "Match",
    "PartFailed",
    "Policy",
    "Report",
    "Solution",
    "Stopped",
    "Store",
    "Training",
    "Turns",
    "UsageError",
    "View",
    "Weights",
    "World",
    "exploit",
    "game",
    "load_plugin",
    "merge",
    "parts",
    "register_agent",
    "register_profiler",
    "solve",
    "stop",
]
