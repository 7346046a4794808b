"""Arenas, experiments and trainings on a Ray cluster. It needs `bluffkit[ray]`."""

import math
import warnings
from typing import Any, cast, overload

try:
    import ray
except ImportError as error:
    raise ImportError("bluffkit.cluster needs Ray, which is the extra `ray`") from error

from . import _native
from ._checks import whole
from .errors import UsageError
from .jobs import Job, Progress, Result
from .shards import merge
from .training import Training, Weights

__all__ = ["run"]

# A training's workers pool what they have learnt after about so long, and at least so often.
_LEG_MINUTES = 0.05
_FEWEST_LEGS = 10


@overload
def run(
    job: Job[Result],
    *,
    shards: int | None = None,
    threads: int = 1,
    retries: int = 5,
    progress: Progress | None = None,
) -> Result: ...
@overload
def run(
    job: Training,
    *,
    shards: int | None = None,
    threads: int = 1,
    retries: int = 5,
    progress: Progress | None = None,
) -> Weights: ...
def run(
    job: Job[Result] | Training,
    *,
    shards: int | None = None,
    threads: int = 1,
    retries: int = 5,
    progress: Progress | None = None,
) -> Result | Weights:
    """What `job.run()` would return, from the cluster that `ray.init` has joined.

    Each shard takes `threads` CPUs. Unless told, there are four shards for each such place, or one
    for a training. One whose worker dies is run again, up to `retries` times. `progress` counts
    shards, or the times that a training's shards have pooled what they learnt.
    """
    if not ray.is_initialized():
        raise UsageError("join a cluster first, with `ray.init`")
    threads = whole("threads", threads, 1, 1024)
    nodes = cast(Any, ray).nodes()
    if not any(node["Resources"].get("CPU", 0) >= threads for node in nodes):
        warnings.warn(f"no node has {threads} CPUs, so this waits until one joins", stacklevel=2)
    places = max(1, int(ray.cluster_resources().get("CPU", 0)) // threads)
    usual = places if isinstance(job, Training) else 4 * places
    count = whole("shards", usual if shards is None else shards, 1, 100_000)
    remote: Any = ray.remote(num_cpus=threads, max_retries=whole("retries", retries, 0))
    if isinstance(job, Training):
        return _train(job, remote(_run_leg), count, threads, progress)
    task, shared = remote(_run_shard), ray.put(job)
    shares = [task.remote(shared, index, count, threads) for index in range(count)]
    return cast(Result, merge(_gather(shares, progress)))


def _gather(tasks: list[Any], progress: Progress | None) -> list[Any]:
    """The tasks' results, in their order."""
    waiting = tasks
    try:
        while waiting:
            done, waiting = ray.wait(waiting, timeout=0.5)
            ray.get(done)  # A failure ends the wait at once.
            if done and progress:
                progress(len(tasks) - len(waiting), len(tasks))
    finally:
        for task in waiting:
            ray.cancel(task)
    return list(ray.get(tasks))


def _run_shard(job: Job[Result], index: int, count: int, threads: int) -> str:
    return job.run_shard(index, count, threads=threads)


def _run_leg(
    agreed: tuple[Any, ...],
    checkpoint: bytes | None,
    seeds: tuple[int, int],
    until: float,
    threads: int,
) -> bytes:
    return _native.SharedTraining(*agreed).run_leg(checkpoint, seeds, until, threads)


def _train(
    job: Training, task: Any, count: int, threads: int, progress: Progress | None
) -> Weights:
    agreed = job.game, _native.first_weights(job.game, job._start), job._length, count
    training, shared, seed = _native.SharedTraining(*agreed), ray.put(agreed), job._start[2]
    legs = max(_FEWEST_LEGS, math.ceil(job._minutes / count / _LEG_MINUTES))
    checkpoint: bytes | None = None
    for leg in range(1, legs + 1):
        start, numbers = ray.put(checkpoint), range(leg * count, (leg + 1) * count)
        tasks = [task.remote(shared, start, (seed, each), leg / legs, threads) for each in numbers]
        checkpoint, weights = training.merge(_gather(tasks, None))
        job.latest = latest = job._weights(*weights)
        if progress:
            progress(leg, legs)
    return latest
