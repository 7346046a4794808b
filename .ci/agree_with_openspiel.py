"""Checks Hanabi and Spades against OpenSpiel: `agree_with_openspiel.py [GAMES]`.

Our side plays so many games of each, and OpenSpiel follows. They must agree on who moves and on the
legal moves at every step, on the odds of every card that is dealt, and on the scores.

Three differences are deliberate:

- OpenSpiel has the rule that spades may be led once they are broken, but never notes that they are.
  So at such a lead we add the leader's spades to its legal moves. It accepts them when they are played.
- OpenSpiel deals Spades a card to each seat in turn, and we deal a hand at a time. So it is dealt
  our hands in its own order, and that deal's odds are not compared.
- OpenSpiel gives each Spades team its own points. Our payoff is a team's lead, so we compare leads.
"""

import json
import subprocess
import sys
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from typing import Any

import pyspiel

GAMES = 200
COLOURS = {"R": "red", "Y": "yellow", "G": "green", "W": "white", "B": "blue"}
WIDEST_MARGIN = 520
# What must happen for the comparison to mean much.
REQUIRED = {
    "hanabi": ["lost", "played out", "no hint left", "no discard allowed"],
    "spades": ["nil", "bid limited"],
}
REQUIRED_OF_MANY = {"hanabi": ["perfect"], "spades": []}
MANY = 10_000

# A game is its lines from `card_feed`, each split at its commas.
Game = list[list[str]]
Comparison = Callable[[Any, Game, Counter[str]], None]


class Disagreement(Exception):
    """We and OpenSpiel differ."""


def expect(what: str, ours: object, theirs: object) -> None:
    """Fails unless the two agree."""
    if ours != theirs:
        raise Disagreement(f"{what}: we have {ours}, and OpenSpiel has {theirs}")


def hanabi_name(state: Any, action: int) -> str:
    """Our name for an action such as `(Deal R1)`, `(Play 0)` or `(Reveal player +1 rank 3)`."""
    match state.action_to_string(action).strip("()").split():
        case ["Deal", card]:
            return str(card.lower())
        case ["Reveal", _, offset, _, clue]:
            partner = (state.current_player() + int(offset)) % state.num_players()
            return f"hint p{partner + 1} {COLOURS.get(clue, clue)}"
        case [verb, position]:
            return f"{verb.lower()} {int(position) + 1}"
    raise Disagreement(f"OpenSpiel has an unknown action {action}")


def spades_name(state: Any, action: int) -> str:
    """Our name for an action such as `Nil`, `3` or `HT`."""
    name: str = state.action_to_string(action).lower()
    if name == "nil" or name.isdigit():
        return name if name == "nil" else f"bid {name}"
    return name[1].replace("t", "10") + name[0]


def follow(
    state: Any, step: list[str], name: Callable[[Any, int], str], also_legal: Iterable[int] = ()
) -> None:
    """Compares one step, and takes it."""
    who, chosen, *ours = step
    expect("the game is over", False, state.is_terminal())
    expect("the mover", who, "chance" if state.is_chance_node() else str(state.current_player()))
    actions = {name(state, action): action for action in [*state.legal_actions(), *also_legal]}
    theirs = list(actions)
    if state.is_chance_node():
        stock = sum(int(outcome.split("*")[1]) for outcome in ours)
        theirs = [f"{name(state, a)}*{round(p * stock, 6):g}" for a, p in state.chance_outcomes()]
    expect(f"the actions at step {len(state.history()) + 1}", sorted(ours), sorted(theirs))
    state.apply_action(actions[chosen])


def compare_hanabi(state: Any, game: Game, seen: Counter[str]) -> None:
    """Compares a game of Hanabi."""
    *steps, (_, *payoffs) = game
    for step in steps:
        follow(state, step, hanabi_name)
        if step[0] != "chance":
            verbs = {move.split()[0] for move in step[2:]}
            seen["moves"] += 1
            seen["no hint left"] += "hint" not in verbs
            seen["no discard allowed"] += "discard" not in verbs
    expect("the game is over", True, state.is_terminal())
    scores = [round(25 * float(payoff), 3) for payoff in payoffs]
    expect("the scores", scores, state.returns())
    seen["lost" if scores[0] == 0 else "perfect" if scores[0] == 25 else "played out"] += 1


def compare_spades(state: Any, game: Game, seen: Counter[str]) -> None:
    """Compares a hand of Spades."""
    *steps, (_, *payoffs) = game
    cards = {spades_name(state, action): action for action in state.legal_actions()}
    hands = [[step[1] for step in steps[13 * seat : 13 * seat + 13]] for seat in range(4)]
    for nth in range(52):
        state.apply_action(cards[hands[nth % 4][nth // 4]])
    spades, played = {card for card in cards if card.endswith("s")}, set[str]()
    for nth, step in enumerate(steps[52:]):
        is_free_lead = nth % 4 == 0 and bool(spades & played)
        held = spades.intersection(hands[int(step[0])]) - played if is_free_lead else set()
        seen["spades added to a lead"] += any(cards[c] not in state.legal_actions() for c in held)
        follow(state, step, spades_name, [cards[card] for card in held])
        played.add(step[1])
        seen["moves"] += 1
        seen["nil"] += step[1] == "nil"
        seen["bid limited"] += "nil" in step and "bid 13" not in step
    expect("the hand is over", True, state.is_terminal())
    points = state.returns()
    leads = [round(WIDEST_MARGIN * (2 * float(payoff) - 1), 2) for payoff in payoffs]
    expect("the leads", leads, [points[seat] - points[seat ^ 1] for seat in range(4)])


def games_of(feed: str, spec: str, count: int) -> Iterator[Game]:
    """Our side's games."""
    game: Game = []
    for line in subprocess.check_output([feed, spec, str(count)], text=True).splitlines():
        game.append(line.split(","))
        if game[-1][0] == "end":
            yield game
            game = []


def catch_alterations(oracle: Any, game: Game, compare: Comparison) -> None:
    """Checks that a missing move, a missing step and a wrong score do not pass."""
    *steps, last, (end, payoff, *payoffs) = game
    for altered in (
        [*steps, last[:-1], game[-1]],
        [*steps, game[-1]],
        [*steps, last, [end, str(float(payoff) + 0.001), *payoffs]],
    ):
        try:
            compare(oracle.new_initial_state(), altered, Counter())
        except Disagreement:
            continue
        raise Disagreement("an altered game went unnoticed")


def agrees(feed: str, name: str, specs: dict[str, str], compare: Comparison, count: int) -> bool:
    """Compares so many games, shared between our specs and OpenSpiel's, and prints the counts."""
    seen: Counter[str] = Counter()
    for ours, theirs in specs.items():
        oracle = pyspiel.load_game(theirs)
        for number, game in enumerate(games_of(feed, ours, count // len(specs)), 1):
            try:
                compare(oracle.new_initial_state(), game, seen)
                if number == 1:
                    catch_alterations(oracle, game, compare)
            except Disagreement as error:
                print(f"FAILED: {ours}, game {number}: {error}")
                return False
            seen["games"] += 1
    required = REQUIRED[name] + (REQUIRED_OF_MANY[name] if count >= MANY else [])
    missing = [kind for kind in required if not seen[kind]]
    counts = ", ".join(f"{kind} {times}" for kind, times in sorted(seen.items()))
    print(f"FAILED, with none of {missing}" if missing else "ok", f"{name}: {counts}", sep=": ")
    return not missing


def build_feed() -> str:
    """Builds the program that plays our side, and returns its path."""
    command = ["cargo", "build", "--quiet", "--example", "card_feed"]
    output = subprocess.check_output([*command, "--message-format", "json-render-diagnostics"])
    paths = (json.loads(line).get("executable") for line in output.splitlines())
    return str(next(path for path in paths if path))


def main() -> int:
    """Prints each game's counts, and fails if either differs."""
    feed, count = build_feed(), int(sys.argv[1]) if sys.argv[1:] else GAMES
    hanabi = {f"hanabi(seats: {seats})": f"hanabi(players={seats})" for seats in range(2, 6)}
    spades = {"spades(target: None)": "spades(use_mercy_rule=false)"}
    results = [
        agrees(feed, "hanabi", hanabi, compare_hanabi, count),
        agrees(feed, "spades", spades, compare_spades, count),
    ]
    return results.count(False)


if __name__ == "__main__":
    sys.exit(main())
