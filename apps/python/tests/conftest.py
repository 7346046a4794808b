"""The tests run against an installed package. `BLUFFKIT` names the program, beside its plugins."""

import json
import os
import subprocess
from pathlib import Path

import pytest

import bluffkit

ROOT = Path(__file__).parents[3]
PROGRAM = Path(os.environ.get("BLUFFKIT", ROOT / "target/release/bluffkit"))


@pytest.fixture(autouse=True)
def own_folders(tmp_path, monkeypatch):
    monkeypatch.setenv("BLUFFKIT_DATA_DIR", str(tmp_path / "data"))
    monkeypatch.setenv("BLUFFKIT_PLUGIN_DIR", "")
    monkeypatch.setattr(bluffkit.registry, "_current", bluffkit.registry.Additions())


@pytest.fixture
def root():
    return ROOT


@pytest.fixture
def plugin():
    return lambda name: PROGRAM.with_name(f"lib{name}.so")


@pytest.fixture
def program():
    def run(*words):
        done = subprocess.run([PROGRAM, *map(str, words)], check=True, capture_output=True)
        return json.loads(done.stdout)

    return run


@pytest.fixture
def store():
    store, agents = bluffkit.Store(), ["rusher", "cautious"]
    arena = bluffkit.Arena("ghosts", agents, names=["ann", "bo"], games=12, seed=1, record=True)
    assert store.add(arena.run().records).imported == 12
    return store


@pytest.fixture
def timeless():
    def without_times(report):
        for reading in report["results"] + report["by_player"]:
            del reading["seconds"]
        return report

    return without_times
