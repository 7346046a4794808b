"""Plots how fast each method solves a game.

python convergence.py                         # Leduc poker
python convergence.py goofspiel --out plot.png
"""

import argparse
from pathlib import Path

from matplotlib.figure import Figure

import bluffkit


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", nargs="?", default="leduc")
    parser.add_argument("--iterations", type=int, default=10_000)
    parser.add_argument("--out", type=Path, default=Path("convergence.png"))
    arguments = parser.parse_args()

    figure = Figure(figsize=(6, 4), layout="constrained")
    axes = figure.add_subplot(title=arguments.game, xlabel="iterations", ylabel="exploitability")
    for method in ("pdcfr", "cfr+", "dcfr", "pcfr+", "mccfr"):
        solution = bluffkit.solve(arguments.game, method=method, iterations=arguments.iterations)
        axes.loglog(*solution.curve.T, label=method)
        print(
            f"{method:6} value {solution.value:.5f}, exploitability {solution.exploitability:.1e}"
        )
    axes.legend()
    figure.savefig(arguments.out, dpi=150)


if __name__ == "__main__":
    main()
