"""GNU Backgammon at 0 ply, as a bot for backgammon with no cube. It needs `gnubg` installed.

bluffkit arena backgammon default 'exec(command: "python3 examples/bots/gnubg_bot.py")'

The script starts gnubg, and then runs again inside it.
"""

import json
import os
import re
import shutil
import sys
from itertools import pairwise
from typing import Any

BAR, OFF = 25, 0
# The descriptor for answers, since gnubg writes to its standard output itself.
ANSWERS = "GNUBG_BOT_ANSWERS"

# The checkers of the enemy and then the mover, on each side's own points from off to the bar.
Board = tuple[list[int], list[int]]
Leg = tuple[int, int]


def number(name: str) -> int:
    """Return a point's number."""
    return BAR if name.endswith("bar") else int(name) if name.isdigit() else OFF


def read(scene: dict[str, Any], colour: str) -> tuple[Board, list[str]]:
    """Return the board and the dice that are still to play."""
    (enemy, mover), dice = ([0] * 26, [0] * 26), []
    for token in scene["tokens"]:
        if "Place" not in token["spot"]:
            continue
        point = number(scene["places"][token["spot"]["Place"]]["name"])
        if token["art"] == colour:
            mover[point] += 1
        elif token["art"] in ("white", "black"):
            enemy[point if point in (OFF, BAR) else BAR - point] += 1
        elif token["art"].startswith("die-"):
            dice.append(token["art"][-1])
    return (enemy, mover), dice[:2]


def legs(play: str) -> list[Leg]:
    """Return the moves in a play such as `13/7*/5 8/5(2)`."""
    found: list[Leg] = []
    for path, times in re.findall(r"([\w/*]+)(?:\((\d)\))?", play):
        found += list(pairwise(map(number, path.replace("*", "").split("/")))) * int(times or 1)
    return found


def after(board: Board, moves: list[Leg]) -> Board:
    """Return the board after some moves."""
    enemy, mover = board[0][:], board[1][:]
    for start, end in moves:
        mover[start] -= 1
        mover[end] += 1
        if end != OFF and enemy[BAR - end]:
            enemy[BAR - end] -= 1
            enemy[BAR] += 1
    return enemy, mover


def serve() -> None:
    """Answer each turn, until the input ends."""
    import gnubg

    for command in ("player 0 human", "player 1 human", "cube use off", "jacoby off"):
        gnubg.command(f"set {command}")
    gnubg.command("new game")
    zero_ply = gnubg.evalcontext(0, 0, 1, 0, 0.0)
    colour = ""
    for line in sys.stdin:
        message = json.loads(line)
        if message["type"] == "start":
            colour = message["seats"][message["seat"]].lower()
        if message["type"] != "turn":
            continue
        legal = message["legal"]
        if len(legal) > 1:
            board, dice = read(message["scene"], colour)
            gnubg.command("set dice " + " ".join(dice))
            sides = tuple(tuple(side[1:]) for side in board)
            best = gnubg.findbestmove(sides, gnubg.cubeinfo(), zero_ply)
            wanted = after(board, list(zip(best[::2], best[1::2], strict=True)))
            legal = [play for play in legal if after(board, legs(play)) == wanted]
        (action,) = legal
        os.write(int(os.environ[ANSWERS]), json.dumps({"action": action}).encode() + b"\n")


def launch() -> None:
    """Become gnubg, running this script."""
    program = shutil.which("gnubg") or shutil.which("/usr/games/gnubg")
    if program is None:
        sys.exit("gnubg is not installed")
    # Of two that start at once and both make this folder, one would quit.
    os.makedirs(os.path.expanduser("~/.gnubg"), exist_ok=True)
    answers = os.dup(1)
    os.set_inheritable(answers, True)
    os.environ[ANSWERS] = str(answers)
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    os.execv(program, [program, "-t", "-q", "-r", "-p", __file__])


if __name__ == "__main__":
    serve() if ANSWERS in os.environ else launch()
