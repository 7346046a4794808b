"""Times commands on 25,000 and on 100,000 games of Ghosts: python3 .ci/scale.py PROGRAM

It fails if four times the games take over six times the CPU time or the memory.
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

COMMANDS = [
    "import ghosts games.ron",
    "import ghosts games.ron",
    "export --out again.ron",
    "replay --list",
    "profile ann --profiler prototype",
    "profile ann --forget --yes",
]


def run(program: Path, line: str, folder: str, store: str) -> tuple[float, float]:
    """Returns its seconds of CPU time, and its most memory in megabytes."""
    words = [str(program), *line.split(), "--data-dir", store]
    child = subprocess.Popen(words, cwd=folder, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    if status:
        sys.exit(f"`{line}` failed")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1000


def measure(program: Path, games: int) -> list[tuple[float, float]]:
    with tempfile.TemporaryDirectory() as folder:
        arena = f"arena ghosts(max_plies:60) random random --games {games} --seed 1"
        run(program, f"{arena} --record --names ann,bo", folder, "source")
        run(program, "export --out games.ron", folder, "source")
        return [run(program, line, folder, "data") for line in COMMANDS]


def main() -> None:
    program, is_linear = Path(sys.argv[1]).resolve(), True
    rows = zip(COMMANDS, measure(program, 25_000), measure(program, 100_000), strict=True)
    for line, few, many in rows:
        print(f"{line}: {few[0]:.1f} s and {few[1]:.0f} MB, then {many[0]:.1f} and {many[1]:.0f}")
        is_linear &= many[0] <= 6 * few[0] + 1 and many[1] <= 6 * few[1]
    sys.exit(not is_linear)


if __name__ == "__main__":
    main()
