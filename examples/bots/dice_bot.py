"""A bot for Liar's Dice, which bids on what it holds and doubts what is unlikely.

bluffkit arena liars-dice 'exec(command: "python3 examples/bots/dice_bot.py")' random
"""

import json
import sys

WILD = 6


def choose(legal: list[str], dice: list[int], unseen: int, last: str | None) -> str:
    """Return the safest bid, or "liar" if the last one is a worse risk."""

    def margin(bid: str) -> float:
        count, face = map(int, bid.split("x"))
        held = sum(die in (face, WILD) for die in dice)
        return held + unseen / (6 if face == WILD else 3) - count

    best = max((bid for bid in legal if bid != "liar"), key=margin, default=None)
    if best is None or (last is not None and margin(last) + margin(best) < -1):
        return "liar"
    return best


def main() -> None:
    """Answer each turn, until the input ends."""
    for line in sys.stdin:
        message = json.loads(line)
        if message["type"] != "turn":
            continue
        scene = message["scene"]
        faces = [token["art"] for token in scene["tokens"]]
        dice = [int(face) for face in faces if face != "?"]
        last = next((place["name"] for place in scene["places"] if place["mark"]), None)
        action = choose(message["legal"], dice, faces.count("?"), last)
        print(json.dumps({"action": action}), flush=True)


if __name__ == "__main__":
    main()
