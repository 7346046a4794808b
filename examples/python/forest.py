"""Imports a player's games, compares a random forest with `prototype` and `bayes`, and plots that.

python forest.py                                  # on a simulated player
python forest.py LOGS --players purple linear     # on Geister logs; it reads the first player
"""

import argparse
import tempfile
from pathlib import Path

from matplotlib.figure import Figure
from sklearn.ensemble import RandomForestClassifier

import bluffkit


def simulate(path: Path, players: list[str], games: int) -> None:
    agents = ["bluffer", "ismcts(nodes: 200, profiler: none)"]
    result = bluffkit.Arena("ghosts", agents, names=players, games=games, seed=1, record=True).run()
    path.write_text(result.records or "", encoding="utf-8")


def plot(report: bluffkit.Report, title: str, path: Path) -> None:
    figure = Figure(figsize=(6, 4), layout="constrained")
    axes = figure.add_subplot(title=title, xlabel="training games", ylabel="wrong guesses")
    for result in report.results:
        sizes = [point["size"] for point in result["by_size"]]
        errors = [point["error"] for point in result["by_size"]]
        axes.plot(sizes, [error["mean"] for error in errors], "o-", label=result["profiler"])
        low, high = ([error["interval"][end] for error in errors] for end in (0, 1))
        axes.fill_between(sizes, low, high, alpha=0.2)
    axes.axhline(report.results[0]["chance_error"], color="grey", linestyle=":", label="chance")
    axes.set_ylim(bottom=0)
    axes.legend()
    figure.savefig(path)


def main() -> None:
    parser = argparse.ArgumentParser(description="Compare a random forest with two profilers.")
    parser.add_argument("logs", type=Path, nargs="?", help="a file or folder of games")
    parser.add_argument("--players", nargs=2, default=["subject", "opponent"])
    parser.add_argument("--games", type=int, default=30, help="how many to read")
    parser.add_argument("--out", type=Path, default=Path("forest.png"))
    options = parser.parse_args()

    with tempfile.TemporaryDirectory() as folder:
        store, logs = bluffkit.Store(folder), options.logs or Path(folder, "simulated.ron")
        if not options.logs:
            simulate(logs, options.players, options.games)
        print(store.import_logs("ghosts", logs, players=options.players if options.logs else ()))
        bluffkit.register_profiler("forest", RandomForestClassifier(30, min_samples_leaf=3))
        report = bluffkit.Experiment(
            "ghosts",
            players=options.players[:1],
            profilers=["forest", "prototype", "bayes"],
            games=options.games,
            sizes=[2, 5, 10, 20],
            store=store,
        ).run()

    print(report)
    who = options.players[0] if options.logs else "a simulated bluffer"
    plot(report, f"Reading {who}, with 95% intervals", options.out)
    print(f"The plot is in {options.out}.")


if __name__ == "__main__":
    main()
