import os
import signal

import pytest

import bluffkit


@pytest.fixture(scope="module")
def ray(tmp_path_factory):
    """Two nodes on loopback, which report to no one."""
    home = tmp_path_factory.mktemp("home")
    # Without this file Ray asks clouds' metadata servers where it is, even with reporting off.
    (home / "ray_bootstrap_config.yaml").write_text("max_workers: 1\n")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("HOME", str(home))
        patch.setenv("RAY_USAGE_STATS_ENABLED", "0")
        patch.setenv("RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER", "0")
        patch.setenv("BLUFFKIT_PLUGIN_DIR", "")
        import ray
        from ray.cluster_utils import Cluster

        node = {"num_cpus": 1, "node_ip_address": "127.0.0.1", "object_store_memory": 10**8}
        cluster = Cluster(initialize_head=True, head_node_args={**node, "include_dashboard": False})
        try:
            cluster.add_node(**node)
            cluster.wait_for_nodes()
            ray.init(address=cluster.address, _node_ip_address="127.0.0.1")
            assert [node["NodeManagerAddress"] for node in ray.nodes()] == ["127.0.0.1"] * 2
            yield ray
        finally:
            ray.shutdown()
            cluster.shutdown()


@pytest.fixture
def run(ray):
    from bluffkit.cluster import run

    return run


def test_an_arena_is_exact_on_two_nodes_though_a_worker_is_killed(ray, run, tmp_path):
    driver, killed = os.getpid(), tmp_path / "killed"

    class Mortal:
        """Notes its node. The first to reach its sixth move on a worker kills that worker."""

        def __init__(self):
            self.bot, self.moves = bluffkit.Bot("ismcts(nodes: 300)"), 0

        def act(self, view):
            self.moves += 1
            if os.getpid() != driver:
                (tmp_path / f"node-{ray.get_runtime_context().get_node_id()}").touch()
                if self.moves == 6 and not killed.exists():
                    killed.touch()
                    os.kill(os.getpid(), signal.SIGKILL)
            return self.bot.act(view)

    agents = [Mortal, "ismcts(nodes: 100)", "cautious"]
    arena = bluffkit.Arena("ghosts", agents, games=24, seed=1)
    assert run(arena, shards=12) == arena.run()
    assert killed.exists() and len(list(tmp_path.glob("node-*"))) == 2


def test_an_experiment_file_takes_its_stored_games_and_classifier_along(run, store, timeless):
    from sklearn.naive_bayes import GaussianNB

    bluffkit.register_profiler("gauss", GaussianNB())
    path = store.path / "own.ron"
    path.write_text('(players: [(name: "ann"), (name: "bo")], profilers: [gauss, knn], sizes: [5])')
    experiment = bluffkit.Experiment.read(path)
    store.path.rename(store.path.with_name("gone"))
    assert timeless(run(experiment).data) == timeless(experiment.run().data)


def test_a_workers_error_comes_back(run):
    class Divider:
        def act(self, view):
            return 1 // 0

    with pytest.raises(bluffkit.PartFailed, match="ZeroDivisionError"):
        run(bluffkit.Arena("ghosts", [Divider, "random"], seed=1), shards=2)


def test_two_nodes_share_a_training_that_repeats(run, tmp_path):
    training = bluffkit.Training("kuhn", steps=300_000, seed=1)
    weights = run(training)
    assert weights.decisions >= 300_000 and weights.file == run(training).file
    agent = weights.save(tmp_path / "w").replace(")", ", nodes: 0)")
    # Uniform play loses 0.458.
    assert bluffkit.exploit("kuhn", agent).exploitability < 0.2
