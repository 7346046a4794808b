"""Checks that our hold'em agrees with PyPI's `pokerkit`, which also reads our PHH.

    agree_with_pokerkit.py [HANDS]

Before every move it compares whose turn it is, each stack, whether the seat may check, and the
least and the most that it may raise to. After every hand it compares the stacks, which must carry
over to the next.
"""

import json
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator
from typing import Any

from pokerkit import ChipsPushing, HandHistory, State, parse_action

HANDS = 500
# What must happen for the comparison to mean much.
REQUIRED = ["NT", "FT", "2 seats", "9 seats", "antes", "short all-in", "side pot", "odd chips"]


class Disagreement(Exception):
    """Our rules and the oracle's differ."""


def expect(what: str, ours: object, theirs: object) -> None:
    """Fails unless the two agree."""
    if ours != theirs:
        raise Disagreement(f"{what}: we have {ours}, and the oracle has {theirs}")


def compare_turn(turn: dict[str, Any], seats: list[int], state: State, seen: Counter[str]) -> None:
    """Compares what a seat may do."""
    expect("the stacks", [turn["stacks"][seat] for seat in seats], state.stacks)
    expect("whether it may check", turn["may_check"], state.checking_or_calling_amount == 0)
    raises = [
        state.min_completion_betting_or_raising_to_amount,
        state.max_completion_betting_or_raising_to_amount,
    ]
    expect("the raises", turn["raises"] or [None, None], raises)
    seen["moves"] += 1
    seen["short all-in"] += bool(state.consecutive_short_all_in_amounts)


def compare_hand(hand: HandHistory, turns: Iterator[Any], seen: Counter[str]) -> list[int]:
    """Replays a hand in the oracle, and returns its last stacks."""
    state, seats = hand.create_state(), [int(name) for name in hand.players or []]
    for action in hand.actions:
        if state.can_burn_card():
            state.burn_card("??")
        if action.split()[1] in ("f", "cc", "cbr"):
            expect("the turn", int(action[1]) - 1, state.actor_index)
            compare_turn(next(turns), seats, state, seen)
        try:
            parse_action(state, action)
        except ValueError as error:
            raise Disagreement(f"the oracle refuses `{action}`: {error}") from None
    expect("whether the hand goes on", False, state.status)
    expect("the last stacks", hand.finishing_stacks, state.stacks)
    pots = [step.amounts for step in state.operations if isinstance(step, ChipsPushing)]
    seen.update(["hands", hand.variant, f"{len(seats)} seats"])
    seen["antes"] += any(hand.antes)
    seen["side pot"] += len(pots) > 1
    seen["split pot"] += any(sum(map(bool, pot)) > 1 for pot in pots)
    seen["odd chips"] += any(len(set(pot) - {0}) > 1 for pot in pots)
    return list(state.stacks)


def compare_game(game: dict[str, Any], seen: Counter[str]) -> None:
    """Compares each hand, how one leads to the next, and the payoffs."""
    hands, turns = list(HandHistory.loads_all(game["phh"])), iter(game["turns"])
    order = hands[0].players or []
    first = dict(zip(order, hands[0].starting_stacks, strict=True))
    stacks = dict(first)
    for hand in hands:
        try:
            expect("the players from the button's left", hand.players, order)
            expect("the first stacks", hand.starting_stacks, [stacks[name] for name in order])
            stacks.update(zip(order, compare_hand(hand, turns, seen), strict=True))
        except Disagreement as error:
            raise Disagreement(f"{error}, in\n{hand.dumps()}") from None
        left = [name for name in order if stacks[name]]
        order = left[1:] + left[:1]
    expect("moves left over", list(turns), [])
    big_blind = hands[0].min_bet or hands[0].small_bet
    won = [round(blinds * big_blind) for blinds in game["big_blinds_won"]]
    expect("the chips won", won, [stacks[name] - first[name] for name in sorted(first)])


def catch_alterations(line: str) -> None:
    """Checks that wrong answers do not pass."""
    for right, wrong in [
        ('"raises":[', '"raises":[1'),
        ('"stacks":[', '"stacks":[1'),
        ('"may_check":false', '"may_check":true'),
        ("finishing_stacks = [", "finishing_stacks = [1"),
    ]:
        try:
            compare_game(json.loads(line.replace(right, wrong)), Counter())
        except Disagreement:
            continue
        raise Disagreement(f"the wrong answer {wrong} went unnoticed")


def build_feed() -> str:
    """Builds the program that plays our side, and returns its path."""
    command = ["cargo", "build", "--quiet", "--example", "random_hands"]
    output = subprocess.check_output([*command, "--message-format", "json-render-diagnostics"])
    paths = (json.loads(line).get("executable") for line in output.splitlines())
    return str(next(path for path in paths if path))


def main() -> int:
    """Prints the counts, and fails if anything differs."""
    hands = int(sys.argv[1]) if len(sys.argv) > 1 else HANDS
    lines = subprocess.check_output([build_feed(), str(hands)], text=True).splitlines()
    seen: Counter[str] = Counter()
    try:
        for line in lines:
            compare_game(json.loads(line), seen)
        catch_alterations(lines[0])
    except Disagreement as error:
        print(f"FAILED after {seen['hands']} hands: {error}")
        return 1
    missing = [kind for kind in REQUIRED if not seen[kind]]
    is_enough = seen["hands"] == hands and not missing
    counts = ", ".join(f"{kind} {count}" for kind, count in sorted(seen.items()))
    print(f"ok: {counts}" if is_enough else f"FAILED: too few hands, or no {missing}: {counts}")
    return 0 if is_enough else 1


if __name__ == "__main__":
    sys.exit(main())
