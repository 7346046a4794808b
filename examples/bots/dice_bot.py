"""A bot for Liar's Dice, which bids on what it holds and doubts what is unlikely.

bluffkit arena liars-dice 'exec(command: "python3 examples/bots/dice_bot.py")' random
"""

import json
import re
import sys


def wild_face(game: str) -> int | None:
    """Return the face that counts as any, given the game with its options."""
    if "no_wilds" in game:
        return None
    is_one_round = re.search(r"dice: \d", game) and "knockout" not in game
    return 6 if is_one_round else 1


def choose(legal: list[str], dice: list[int], unseen: int, wild: int | None) -> str:
    """Return the safest bid, or "liar" if the last one is a worse risk."""

    def margin(count: int, face: int) -> float:
        held = sum(die in (face, wild) for die in dice)
        return held + unseen / (6 if wild in (face, None) else 3) - count

    bids = [(int(bid[:-2]), int(bid[-1])) for bid in legal if "x" in bid]
    if not bids:
        return legal[0]
    best = max(bids, key=lambda bid: margin(*bid))
    # The last bid is the one just below the lowest that is legal.
    count, face = min(bids)
    last = (count, face - 1) if face > 1 else (count - 1, 6)
    if "liar" in legal and margin(*last) + margin(*best) < -1:
        return "liar"
    return f"{best[0]}x{best[1]}"


def main() -> None:
    """Answer each turn, until the input ends."""
    wild = None
    for line in sys.stdin:
        message = json.loads(line)
        if message["type"] == "start":
            wild = wild_face(message["game"])
        elif message["type"] == "turn":
            faces = [token["art"] for token in message["scene"]["tokens"]]
            dice = [int(face) for face in faces if face.isdigit()]
            action = choose(message["legal"], dice, faces.count("?"), wild)
            print(json.dumps({"action": action}), flush=True)


if __name__ == "__main__":
    main()
