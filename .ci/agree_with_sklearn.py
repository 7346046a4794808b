"""Checks that `knn`, `svm` and `prototype` score rows as scikit-learn's equivalents do."""

import json
import subprocess
import sys
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray
from sklearn.metrics import pairwise_distances
from sklearn.neighbors import KNeighborsClassifier, NearestCentroid
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC, LinearSVC

Array = NDArray[np.float64]
# From training rows, their labels and test rows to each test row's score for bad less that for
# good; NaN where the two methods are free to differ.
Reference = Callable[[Array, Array, Array], Array]
K = 7


def centroid(rows: Array, labels: Array, test: Array) -> Array:
    """The paper's badness, from the distances to the two centroids."""
    good, bad = pairwise_distances(test, NearestCentroid().fit(rows, labels).centroids_).T
    return np.asarray((good - bad) / (good + bad))


def neighbours(rows: Array, labels: Array, test: Array) -> Array:
    """The votes' log-odds. Rows that tie for the last place share it in ours alone."""
    model = KNeighborsClassifier(K).fit(rows, labels)
    distances, _ = model.kneighbors(test, K + 1)
    good, bad = np.log1p(K * model.predict_proba(test)).T
    return np.where(distances[:, K] - distances[:, K - 1] > 1e-4, bad - good, np.nan)


def rbf(rows: Array, labels: Array, test: Array) -> Array:
    """The decision value of libsvm's machine."""
    return np.asarray(SVC(tol=1e-6).fit(rows, labels).decision_function(test))


def linear(rows: Array, labels: Array, test: Array) -> Array:
    """The decision value of liblinear's machine."""
    model = LinearSVC(loss="hinge", tol=1e-6, max_iter=10**7, random_state=0)
    return np.asarray(model.fit(rows, labels).decision_function(test))


def scaled(reference: Reference) -> Reference:
    """The same method on z-scores."""

    def on_z_scores(rows: Array, labels: Array, test: Array) -> Array:
        scaler = StandardScaler().fit(rows)
        return reference(scaler.transform(rows), labels, scaler.transform(test))

    return on_z_scores


# Each profiler, its reference, and the largest difference allowed. The machines are found by
# iteration, and stop near the optimum.
CASES: dict[str, tuple[Reference, float]] = {
    "prototype": (centroid, 1e-5),
    "prototype(scaling: standard)": (scaled(centroid), 1e-5),
    f"knn(k: {K}, scaling: none, snapshots: 0)": (neighbours, 1e-5),
    f"knn(k: {K}, scaling: standard, snapshots: 0)": (scaled(neighbours), 1e-5),
    "svm(kernel: rbf, scaling: standard, snapshots: 0)": (scaled(rbf), 0.02),
    "svm(kernel: linear, scaling: standard, snapshots: 0)": (scaled(linear), 0.1),
}


def main() -> int:
    """Prints each comparison, and fails if any differs or too few rows could be compared."""
    command = ["cargo", "run", "--quiet", "--example", "profiler_scores", "--", *CASES]
    ours = json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)
    rows, labels, test = (np.array(ours[key]) for key in ("training", "labels", "test"))
    failures = 0
    for profiler, (reference, tolerance) in CASES.items():
        good, bad = np.array(ours["scores"][profiler]).T
        gaps = np.abs(bad - good - reference(rows, labels, test))
        gaps = gaps[~np.isnan(gaps)]
        agrees = 2 * len(gaps) > len(test) and gaps.max() <= tolerance
        failures += not agrees
        verdict = "ok" if agrees else "FAILED"
        print(f"{verdict}: {profiler} is within {gaps.max():.1e} on {len(gaps)} rows")
    return failures


if __name__ == "__main__":
    sys.exit(main())
