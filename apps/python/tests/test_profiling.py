import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression, SGDClassifier
from sklearn.neighbors import KNeighborsClassifier
from sklearn.svm import LinearSVC
from sklearn.tree import DecisionTreeClassifier

import bluffkit


def quick(*profilers, **more):
    return bluffkit.Experiment("ghosts", players=["ann"], profilers=profilers, sizes=[], **more)


def test_features_line_up_with_their_labels(store):
    end = store.features("ghosts", "ann", extractor="paper17", at="end")
    assert end.X.shape == (12 * 8, 17) and end.X.dtype == np.float32
    assert len(end.feature_names) == 17 and end.y.reshape(12, 8).sum(axis=1).tolist() == [4] * 12
    moves = store.features("ghosts", "ann")
    truth = dict(zip(zip(end.game, end.object, strict=True), end.y, strict=True))
    assert [truth[key] for key in zip(moves.game, moves.object, strict=True)] == moves.y.tolist()
    early = end.game <= 8
    model = DecisionTreeClassifier(random_state=0).fit(end.X[early], end.y[early])
    assert model.score(end.X[~early], end.y[~early]) > 0.6


def test_an_unknown_player_gets_a_suggestion(store):
    with pytest.raises(bluffkit.DataError, match=r"anne.*ann"):
        store.features("ghosts", "anne")


def test_an_import_warns_of_a_bad_file_and_goes_on(store, tmp_path):
    (tmp_path / "bad.txt").write_text("no log")
    with pytest.warns(UserWarning, match=r"bad\.txt"):
        assert store.import_logs("ghosts", tmp_path / "bad.txt").rejected == 1


def test_an_experiment_gives_what_the_program_does(store, program, timeless, tmp_path):
    path = tmp_path / "own.ron"
    path.write_text('(players: [(name: "ann"), (simulate: bluffer, games: 6)], profilers: [knn])')
    experiment = bluffkit.Experiment.read(path)
    expected = timeless(program("evaluate", "--experiment", path, "--json"))
    report = bluffkit.merge(experiment.run_shard(index, 2) for index in range(2))
    assert timeless(experiment.run().data) == timeless(report.data) == expected
    assert "knn" in report.write(tmp_path / "out").read_text()
    with pytest.raises(bluffkit.DataError, match="replace=True"):
        report.write(tmp_path / "out")


def test_classifiers_are_evaluated_beside_built_in_profilers(store):
    report = quick(LogisticRegression(), LinearSVC(), "prototype", "uniform").run()
    errors = {result["profiler"]: result["error"] for result in report.results}
    assert list(errors) == ["LogisticRegression", "LinearSVC", "prototype", "uniform"]
    assert max(errors["LogisticRegression"], errors["LinearSVC"]) < errors["uniform"] - 0.05


def test_a_classifier_that_draws_lots_repeats(store, timeless):
    tree = DecisionTreeClassifier(splitter="random")
    assert timeless(quick(tree).run().data) == timeless(quick(tree).run().data)
    assert tree.random_state is None


def test_a_classifier_reads_for_an_agent_in_an_arena():
    fitted = []

    class Spy(KNeighborsClassifier):
        def fit(self, rows, truth):
            fitted.append(len(rows))
            return super().fit(rows, truth)

    bluffkit.register_profiler("spy", Spy())
    agents = ["ismcts(nodes: 20, profiler: spy(snapshots: 0))", "rusher"]
    bluffkit.Arena("ghosts", agents, games=4, seed=1, learn=True).run()
    assert sorted(set(fitted)) == [8, 16, 24]


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (lambda rows: np.ones((len(rows), 5)), r"returned the shape \(\d, 5\), not \(\d, 2\)"),
        (lambda rows: np.full((len(rows), 2), np.nan), "out of range"),
        (lambda rows: {}["key"], "KeyError"),
    ],
)
def test_a_classifier_that_breaks_is_named(store, answer, cause):
    class Broken:
        def fit(self, rows, truth):
            return self

        def predict_proba(self, rows):
            return answer(rows)

    with pytest.raises(bluffkit.PartFailed, match=f"profiler `Broken` failed: .*{cause}"):
        quick(Broken()).run()


def test_what_is_no_classifier_is_refused():
    with pytest.raises(TypeError, match="needs `fit`"):
        bluffkit.register_profiler("mine", object())
    with pytest.raises(bluffkit.UsageError, match="bayes"):
        bluffkit.register_profiler("bayes", LinearSVC())


def test_an_earlier_fit_is_forgotten(store, timeless):
    data = store.features("ghosts", "ann")
    fresh, fitted = (SGDClassifier(warm_start=True) for _ in range(2))
    fitted.fit(data.X, data.y)
    assert timeless(quick(fitted).run().data) == timeless(quick(fresh).run().data)


def test_text_that_is_no_records_is_refused():
    with pytest.raises(bluffkit.DataError, match="the records: line 1"):
        bluffkit.Store().add("garbage")


def test_features_leave_out_games_with_the_same_luck(store):
    agents, before = ["rusher", "random"], store.features("ghosts", "ann", at="end")
    again = bluffkit.Arena("ghosts", agents, names=["ann", "cy"], games=2, seed=1, record=True)
    assert store.add(again.run().records).imported == 2
    with pytest.warns(match="repeats an earlier one"):
        after = store.features("ghosts", "ann", at="end")
    assert after.X.shape == before.X.shape
