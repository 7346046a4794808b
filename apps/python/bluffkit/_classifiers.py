"""A scikit-learn classifier, in the form that a profiler needs."""

import copy
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

Rows = NDArray[np.float32]

# Added to each probability, so that no label is ruled out for good.
FLOOR = 0.01


@dataclass(frozen=True)
class Learner:
    """Fits a fresh copy of an estimator at each call."""

    estimator: Any

    @staticmethod
    def of(estimator: Any) -> "Learner":
        if isinstance(estimator, type):
            raise TypeError(f"a profiler is a classifier, not its class: {estimator.__name__}()")
        scores = hasattr(estimator, "predict_proba") or hasattr(estimator, "decision_function")
        if not (hasattr(estimator, "fit") and scores):
            raise TypeError(
                "a profiler needs `fit`, and `predict_proba` or `decision_function`; "
                f"{type(estimator).__name__} lacks them"
            )
        if not hasattr(estimator, "__sklearn_clone__"):
            return Learner(copy.deepcopy(estimator))
        # A clone forgets any earlier fit, which may have seen the games that it is tested on.
        clone = estimator.__sklearn_clone__()
        unset = [name for name, value in clone.get_params().items() if value is None]
        clone.set_params(**{name: 0 for name in unset if name.endswith("random_state")})
        return Learner(clone)

    def settings(self) -> object:
        model = self.estimator
        params = model.get_params() if hasattr(model, "get_params") else vars(model)
        return type(model).__name__, params

    def __call__(self, rows: Rows, truth: NDArray[np.int64], labels: int) -> "Scorer":
        model = copy.deepcopy(self.estimator)
        model.fit(rows, truth)
        return Scorer(model, np.asarray(getattr(model, "classes_", np.unique(truth))), labels)


@dataclass(frozen=True)
class Scorer:
    """Gives each row a score for every label, also those that the model never saw."""

    model: Any
    seen: NDArray[np.int64]
    labels: int

    def __call__(self, rows: Rows) -> Rows:
        has_chances = hasattr(self.model, "predict_proba")
        method = "predict_proba" if has_chances else "decision_function"
        found = np.asarray(getattr(self.model, method)(rows), dtype=np.float32)
        shape = (len(rows), len(self.seen))
        if not has_chances and found.shape == (len(rows),) and len(self.seen) == 2:
            found = np.stack([np.zeros_like(found), found], axis=1)
        if found.shape != shape:
            raise ValueError(f"`{method}` returned the shape {found.shape}, not {shape}")
        if not np.isfinite(found).all() or (has_chances and (found < 0).any()):
            raise ValueError(f"`{method}` returned a number that is out of range")
        if has_chances:
            found = np.log(found + np.float32(FLOOR))
        unseen = np.log(FLOOR) if has_chances else found.min() + np.log(FLOOR)
        scores = np.full((len(rows), self.labels), unseen, dtype=np.float32)
        scores[:, self.seen] = found
        return scores
