"""Arenas and experiments on a Ray cluster. It needs `bluffkit[ray]`."""

import warnings
from typing import Any, cast

try:
    import ray
except ImportError as error:
    raise ImportError("bluffkit.cluster needs Ray, which is the extra `ray`") from error

from ._checks import whole
from .errors import UsageError
from .jobs import Job, Progress, Result
from .shards import merge

__all__ = ["run"]


def _run_shard(job: Job[Result], index: int, count: int, threads: int) -> str:
    return job.run_shard(index, count, threads=threads)


def run(
    job: Job[Result],
    *,
    shards: int | None = None,
    threads: int = 1,
    retries: int = 5,
    progress: Progress | None = None,
) -> Result:
    """What `job.run()` would return, from the cluster that `ray.init` has joined.

    Each shard takes `threads` CPUs, and there are four shards for each such place unless told. One
    whose worker dies is run again, up to `retries` times. `progress` counts shards.
    """
    if not ray.is_initialized():
        raise UsageError("join a cluster first, with `ray.init`")
    threads = whole("threads", threads, 1, 1024)
    nodes = cast(Any, ray).nodes()
    if not any(node["Resources"].get("CPU", 0) >= threads for node in nodes):
        warnings.warn(f"no node has {threads} CPUs, so this waits until one joins", stacklevel=2)
    places = max(1, int(ray.cluster_resources().get("CPU", 0)) // threads)
    count = whole("shards", 4 * places if shards is None else shards, 1, 100_000)
    task: Any = ray.remote(num_cpus=threads, max_retries=whole("retries", retries, 0))(_run_shard)
    shared = ray.put(job)
    waiting = [task.remote(shared, index, count, threads) for index in range(count)]
    pieces: list[str] = []
    try:
        while waiting:
            done, waiting = ray.wait(waiting, timeout=0.5)
            pieces += ray.get(done)
            if done and progress:
                progress(len(pieces), count)
    finally:
        for shard in waiting:
            ray.cancel(shard)
    return cast(Result, merge(pieces))
