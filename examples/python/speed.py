"""Times stepping Ghosts from Python, and an arena beside the same on the command line.

python speed.py PATH_TO_THE_PROGRAM
"""

import random
import resource
import statistics
import subprocess
import sys
import time

import bluffkit

AGENTS, GAMES, ROUNDS = ["ismcts(nodes: 300)", "cautious"], 200, 5


def steps_a_second(observes: bool, seconds: float = 3) -> float:
    game, rng, steps, began = bluffkit.game("ghosts"), random.Random(1), 0, time.process_time()
    while (spent := time.process_time() - began) < seconds:
        match = game.start(rng.getrandbits(64))
        while not match.over:
            view = match.view()
            if observes:
                view.observation()
            match.play(rng.choice(view.actions()))
            steps += 1
    return steps / spent


def arena_speed(program: str) -> float:
    """The program's CPU time for an arena, over Python's."""
    began = time.process_time()
    bluffkit.Arena("ghosts", AGENTS, games=GAMES, seed=1).run()
    in_python, before = time.process_time() - began, resource.getrusage(resource.RUSAGE_CHILDREN)
    command = [program, "arena", "ghosts", *AGENTS, f"--games={GAMES}", "--seed=1", "--restart"]
    subprocess.run(command, check=True, capture_output=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return (after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime) / in_python


if __name__ == "__main__":
    print(f"{steps_a_second(False):,.0f} steps a second")
    print(f"{steps_a_second(True):,.0f} with an observation at each")
    for program in sys.argv[1:]:
        speeds = [arena_speed(program) for _ in range(ROUNDS)]
        spread = f"{min(speeds):.1%} to {max(speeds):.1%}"
        print(f"an arena runs at {statistics.median(speeds):.1%} of the program's speed ({spread})")
