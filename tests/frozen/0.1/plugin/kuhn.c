/* Kuhn poker, as a bluffkit plugin in C. From the root of the source:
 *
 *     cc -shared -fPIC -O2 -I framework/plugin/include examples/plugins/kuhn/kuhn.c -o libkuhn.so
 *
 * Its percepts are sentences, so they need no `narrate`. It has no sampler and no scene: the host
 * supplies both. */

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "bluffkit.h"

enum { PASS, BET };
static const char *const CARDS[] = {"J", "Q", "K"};
static const char *const CALLS[] = {"pass", "bet"};

typedef struct {
    int dealt, cards[2];
    int called, calls[3];
} Hand;

static BkStatus put(BkSink sink, const char *text) {
    sink.write(sink.to, text, strlen(text));
    return BK_OK;
}

static BkStatus offer(BkSink sink, uint64_t action) {
    sink.write(sink.to, &action, sizeof action);
    return BK_OK;
}

static void say(const BkTell *tell, int seat, const char *words, const char *last) {
    char text[32];
    if (tell) {
        int length = snprintf(text, sizeof text, "%s %s.", words, last);
        tell->tell(tell->to, seat, (BkBytes){(const uint8_t *)text, length});
    }
}

/* Two calls end it, unless a pass was met by a bet. */
static int is_over(const Hand *hand) {
    return hand->called == 3 || (hand->called == 2 && hand->calls[1] <= hand->calls[0]);
}

static int is_showdown(const Hand *hand) {
    return is_over(hand) && hand->calls[hand->called - 1] == hand->calls[hand->called - 2];
}

static BkStatus info(const void *game, BkSink json) {
    return put(json, "{\"title\": \"Kuhn poker\", \"seats\": [\"First\", \"Second\"], \"rules_text\": "
                     "\"You each put in a chip, and get one of the cards J, Q and K. In turn, pass or "
                     "bet one more chip. Passing after a bet folds. Otherwise the higher card wins.\"}");
}

static BkStatus notation(const void *game, BkMover by, uint64_t action, BkSink text) {
    return put(text, by == BK_CHANCE ? CARDS[action] : CALLS[action]);
}

static BkStatus copy(const void *world, void **out) {
    if (!(*out = malloc(sizeof(Hand)))) return BK_FAILED;
    memcpy(*out, world, sizeof(Hand));
    return BK_OK;
}

static BkStatus start(const void *game, void **world) { return copy(&(Hand){0}, world); }

static BkStatus turn(const void *world, int64_t *out) {
    const Hand *hand = world;
    *out = hand->dealt < 2 ? BK_CHANCE : is_over(hand) ? BK_OVER : 1 << hand->called % 2;
    return BK_OK;
}

static BkStatus legal(const void *view, BkSink out) {
    offer(out, PASS);
    return offer(out, BET);
}

static BkStatus actions(const void *world, BkMover by, BkSink out) {
    const Hand *hand = world;
    if (by != BK_CHANCE) return legal(NULL, out);
    for (int card = 0; card < 3; card++)
        if (hand->dealt == 0 || card != hand->cards[0]) offer(out, card);
    return BK_OK;
}

static BkStatus apply(void *world, BkMover by, uint64_t action, const BkTell *tell) {
    Hand *hand = world;
    if (by == BK_CHANCE) {
        say(tell, hand->dealt, "Your card is", CARDS[action]);
        hand->cards[hand->dealt++] = action;
        return BK_OK;
    }
    hand->calls[hand->called++] = action;
    for (int seat = 0; seat < 2; seat++) {
        say(tell, seat, seat == by ? "You" : "They", CALLS[action]);
        if (is_showdown(hand)) say(tell, seat, "They show", CARDS[hand->cards[1 - seat]]);
    }
    return BK_OK;
}

/* From losing two chips, 0, to winning two, 1. */
static BkStatus payoff(const void *world, uint8_t seat, float *out) {
    const Hand *hand = world;
    int winner = is_showdown(hand) ? hand->cards[1] > hand->cards[0] : hand->called % 2;
    int chips = 1 + hand->calls[hand->called - 1];
    *out = 0.5f + (seat == winner ? chips : -chips) / 4.0f;
    return BK_OK;
}

/* The legal actions never change, so a view has nothing to keep. */
static BkStatus view(const void *game, uint8_t seat, void **out) {
    *out = NULL;
    return BK_OK;
}

static BkStatus observe(void *view, BkBytes percept) { return BK_OK; }

/* Unless it is shown, the other seat might hold the card that was left in the deck. */
static BkStatus twin(const void *game, const BkStep *history, size_t steps, uint8_t seat, BkRng *rng,
                     BkSink out) {
    Hand hand = {0};
    for (size_t at = 0; at < steps; at++) apply(&hand, history[at].by, history[at].action, NULL);
    if (hand.dealt < 2 || is_showdown(&hand)) return BK_NOTHING;
    for (size_t at = 0; at < steps; at++) {
        BkStep step = history[at];
        if (at == 1u - seat) step.action = 3 - hand.cards[0] - hand.cards[1];
        out.write(out.to, &step, sizeof step);
    }
    return BK_OK;
}

static const BkGame GAME = {
    .base = {.size = sizeof GAME},
    .info = info,
    .notation = notation,
    .start = start,
    .fork = copy,
    .drop_world = free,
    .turn = turn,
    .actions = actions,
    .apply = apply,
    .payoff = payoff,
    .view = view,
    .drop_view = free,
    .observe = observe,
    .legal = legal,
    .twin = twin,
};

static BkStatus manifest(const void *plugin, BkSink json) {
    return put(json, "{\"parts\": [{\"kind\": \"game\", \"name\": \"kuhn\", "
                     "\"about\": \"Poker with three cards\"}]}");
}

static BkStatus make(const void *plugin, size_t index, const BkSetup *setup, BkObject *part) {
    *part = (BkObject){NULL, &GAME.base};
    return BK_OK;
}

BkPlugin bluffkit_plugin(void) {
    static const BkParts PARTS = {{.size = sizeof PARTS}, manifest, make};
    return (BkPlugin){BK_ABI_VERSION, {NULL, &PARTS.base}};
}
