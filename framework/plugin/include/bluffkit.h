/* bluffkit's plugin interface. docs/c-interface.md explains it.
 * It is made from src/abi by `BLUFFKIT_WRITE_HEADER=1 cargo test --test header`. */

#pragma once

#include <stddef.h>
#include <stdint.h>

// Raised only when an existing field changes. Fields may be added to the end of a table without it.
#define BK_ABI_VERSION 1

// A turn is a bit for each seat that acts, or BK_CHANCE, or BK_OVER.
#define BK_OVER 0

// What a percept did to the evidence.
#define BK_UNCHANGED 0

#define BK_REVISED 1

#define BK_MOVED 2

// A transport's kinds of event.
#define BK_FOUND 0

#define BK_CONNECTED 1

#define BK_FRAME 2

#define BK_CLOSED 3

// What nearly every function returns. With any but BK_OK, the table's `error` says why.
typedef int32_t BkStatus;

// Who acts: a seat from 0, or BK_CHANCE.
typedef int32_t BkMover;

// The start of every table. The other side reads `size` bytes of the table, and takes any function
// beyond them to be NULL.
typedef struct BkBase {
  size_t size;
  // Why this thread's last call did not give BK_OK. It may be NULL.
  const char *(*error)(void);
  // Frees the object. It may be NULL.
  void (*drop)(void *object);
} BkBase;

// An object, and its table, which lives as long. Unless it is a transport, it may be used on
// any thread, and functions that take a pointer to const may run on several at once.
typedef struct BkObject {
  void *object;
  const struct BkBase *table;
} BkObject;

// What a library's one exported function, `bluffkit_plugin`, returns. This struct never changes.
typedef struct BkPlugin {
  // BK_ABI_VERSION.
  uint32_t abi_version;
  // With a BkParts table.
  struct BkObject parts;
} BkPlugin;

// Where a function writes a result of any length. Each write is copied and appended.
typedef struct BkSink {
  void *to;
  void (*write)(void *to, const void *data, size_t len);
} BkSink;

// Bytes that are lent for one call. Text is UTF-8, with no zero at its end.
typedef struct BkBytes {
  const uint8_t *data;
  size_t len;
} BkBytes;

// One of a part's options.
typedef struct BkOption {
  struct BkBytes name;
  // As RON text.
  struct BkBytes value;
  // The content of the file that it names; `data` is NULL if it names none.
  struct BkBytes file;
} BkOption;

// What a part is made from. Fields that its kind does not use are zero. No one reads past `size`.
typedef struct BkSetup {
  size_t size;
  // Every option that the part declared, in that order.
  const struct BkOption *options;
  size_t option_count;
  // For an extractor, an agent or a trainer: the game, with a BkGame table. It is lent for the part's life.
  struct BkObject game;
  struct BkBytes game_name;
  const struct BkOption *game_options;
  size_t game_option_count;
  // The seat whose percepts an extractor or an agent gets.
  uint8_t seat;
  // The seat whose objects an extractor describes.
  uint8_t subject;
  // For an agent or a transport.
  uint64_t seed;
  // For an agent: how often it has met its opponents, and its known payoffs.
  uint64_t met;
  const float *results;
  size_t result_count;
  // For a profiler: the evidence's schema as JSON, and the game's prior if `data` is not NULL.
  struct BkBytes schema;
  struct BkBytes prior;
  // For an agent: which copy it is, of so many that think side by side.
  size_t thread;
  size_t threads;
  // For an agent that wraps another: that one, with a BkAgentMaker table. It is lent for the part's life.
  struct BkObject inner;
} BkSetup;

// A plugin's table. Functions from `train` on may be NULL.
typedef struct BkParts {
  struct BkBase base;
  // Writes what the plugin holds, as JSON.
  BkStatus (*manifest)(const void *plugin, struct BkSink json);
  // Makes the part at this index of the manifest's `parts`.
  BkStatus (*make)(const void *plugin, size_t index, const struct BkSetup *setup, struct BkObject *part);
  // Runs the trainer at this index of the manifest's `trainers`, and writes its weights. `training`
  // has a BkTraining table. It and the game are lent for the call.
  BkStatus (*train)(const void *plugin, size_t index, const struct BkSetup *setup, struct BkObject training, struct BkSink weights);
  // Writes as JSON the Sources of the agent at this index of `parts`, given only its options.
  BkStatus (*sources)(const void *plugin, size_t index, const struct BkSetup *setup, struct BkSink json);
} BkParts;

// Where a game sends each percept.
typedef struct BkTell {
  void *to;
  void (*tell)(void *to, uint8_t seat, struct BkBytes percept);
} BkTell;

// The state of xoshiro256++. A function that draws from it must leave it moved on.
typedef struct BkRng {
  uint64_t state[4];
} BkRng;

// One step of a history.
typedef struct BkStep {
  // A BkMover.
  int64_t by;
  uint64_t action;
} BkStep;

// A game. Functions from `random_action` on may be NULL. Worlds and views are freed before it.
typedef struct BkGame {
  struct BkBase base;
  // Writes its Info as JSON. Only `title` and `seats` are required.
  BkStatus (*info)(const void *game, struct BkSink json);
  BkStatus (*notation)(const void *game, BkMover by, uint64_t action, struct BkSink text);
  BkStatus (*start)(const void *game, void **world);
  BkStatus (*fork)(const void *world, void **copy);
  void (*drop_world)(void *world);
  BkStatus (*turn)(const void *world, int64_t *turn);
  // Writes each action as a uint64_t.
  BkStatus (*actions)(const void *world, BkMover by, struct BkSink actions);
  // `tell` is NULL when no one is listening.
  BkStatus (*apply)(void *world, BkMover by, uint64_t action, const struct BkTell *tell);
  BkStatus (*payoff)(const void *world, uint8_t seat, float *payoff);
  BkStatus (*view)(const void *game, uint8_t seat, void **view);
  void (*drop_view)(void *view);
  BkStatus (*observe)(void *view, struct BkBytes percept);
  BkStatus (*legal)(const void *view, struct BkSink actions);
  // Without it, every action is equally likely, and chance follows `weight`.
  BkStatus (*random_action)(void *world, BkMover by, struct BkRng *rng, uint64_t *action);
  BkStatus (*playout)(void *world, struct BkRng *rng, uint64_t *plies);
  BkStatus (*playouts)(void *world, struct BkRng *rng, float *payoffs, size_t seats, uint64_t *games, uint64_t *plies);
  // Writes a byte for each of the owner's objects.
  BkStatus (*labels)(const void *world, uint8_t owner, struct BkSink labels);
  BkStatus (*relabel)(void *world, uint8_t owner, struct BkBytes labels);
  BkStatus (*simulator)(const void *view, void **simulator);
  // `guess` has the labels guessed for each seat, or none. The world stays the simulator's.
  BkStatus (*deal)(void *simulator, const struct BkBytes *guess, size_t seats, struct BkRng *rng, void **world);
  void (*drop_simulator)(void *simulator);
  // Writes each of the twin's steps as a BkStep.
  BkStatus (*twin)(const void *game, const struct BkStep *history, size_t steps, uint8_t seat, struct BkRng *rng, struct BkSink twin);
  // Without it, a percept is taken to be text.
  BkStatus (*narrate)(const void *view, struct BkBytes percept, struct BkSink text);
  // Answers a JSON list of Picks with an Answer.
  BkStatus (*scene)(const void *view, struct BkBytes draft, struct BkSink json);
  BkStatus (*interpret)(const void *view, struct BkBytes text, uint64_t *action);
  // Writes a Scene.
  BkStatus (*reveal)(const void *game, const struct BkStep *history, size_t steps, uint8_t seat, struct BkSink json);
  // Writes a list of {"Ok": Transcript} and {"Err": Fault}.
  BkStatus (*import)(const void *game, struct BkBytes text, struct BkSink json);
  // Writes each action of the setup that has these labels. With `labels` and the next two, the
  // game is played sealed.
  BkStatus (*arrange)(const void *game, uint8_t owner, struct BkBytes labels, struct BkSink actions);
  // Writes two uint16_t, owner and id, for each object whose label the action shows.
  BkStatus (*shown)(const void *view, uint64_t action, struct BkSink objects);
  // `opened` has the label of each of the other seat's objects, or -1.
  BkStatus (*disguise)(const void *view, const int16_t *opened, size_t objects, void **world);
  // Writes the name of the format that `export_game` writes, which is its files' extension.
  BkStatus (*export_format)(const void *game, struct BkSink text);
  // Writes a JSON Transcript in that format.
  BkStatus (*export_game)(const void *game, struct BkBytes json, struct BkSink text);
  // Writes its Aids as JSON. Each of the next three is needed if those list anything for it.
  BkStatus (*aids)(const void *game, struct BkSink json);
  BkStatus (*evaluate)(const void *world, size_t which, uint8_t seat, float *value);
  BkStatus (*measure)(const void *world, size_t which, uint8_t seat, float *value);
  // Writes three int32_t for each entry: -1 for an input or else its action's place in `actions`,
  // in rising order; its index; and its value in sixteenths, from -128 to 127.
  BkStatus (*encode)(const void *view, size_t block, const uint64_t *actions, size_t count, struct BkSink entries);
  // Gives BK_NOTHING for an action that does nothing. Without it each action stands for itself.
  BkStatus (*effect)(const void *view, uint64_t action, uint64_t *plain);
  BkStatus (*fork_view)(const void *view, void **copy);
  // The relative likelihood of a chance outcome, as `random_action` draws them. Without it each has 1.
  BkStatus (*weight)(const void *world, uint64_t outcome, uint32_t *weight);
  // A legal action's number, below the `numbers` of `aids`, or BK_NOTHING if it has none.
  BkStatus (*number)(const void *view, uint64_t action, uint32_t *number);
  // Writes what a seat knows of a world that others may not, in any encoding.
  BkStatus (*knowledge)(const void *world, uint8_t seat, struct BkSink known);
  // A rule of thumb. Writes two uint64_t for each action that it considers: the action, and the
  // bits of its weight as a double.
  BkStatus (*policy)(const void *world, uint8_t seat, struct BkSink weighed);
  // Plays on by that rule, and writes each seat's payoff or an estimate of it.
  BkStatus (*rollout)(void *world, struct BkRng *rng, float *payoffs, size_t seats);
  // Gives a simulator a profiler's probabilities for one seat: objects by labels.
  BkStatus (*believe)(void *simulator, uint8_t subject, const double *marginals, size_t count);
  // Whether a seat may take an action that `legal` leaves out; BK_NOTHING if not. It may be any bits.
  BkStatus (*unlisted)(const void *view, uint64_t action);
  // Makes a world a copy of another. Without it the other is forked.
  BkStatus (*copy_world)(void *world, const void *original);
  // Writes the whole state, in any encoding, so that a solver can merge equal ones.
  BkStatus (*identity)(const void *world, struct BkSink state);
  // Writes two uint64_t for each fact that a percept tells a seat: a hash that names it, and its
  // value. Sets `begins_round` if learners may forget the percepts before it. Without it they read the bytes.
  BkStatus (*percept_facts)(const void *game, uint8_t seat, struct BkBytes percept, struct BkSink facts, uint8_t *begins_round);
  // The same for a seat's view. Without it learners read the scene.
  BkStatus (*view_facts)(const void *game, uint8_t seat, const void *view, struct BkSink facts);
  // Writes a file of weights for `learned`. Sets `are_default` if they should be `default`, and
  // `suit_other_options` if they serve although they were trained with other options.
  BkStatus (*weights)(const void *game, struct BkSink file, uint8_t *are_default, uint8_t *suit_other_options);
  // Invents up to `count` runs of steps from a world that would tell a seat just these percepts.
  // Writes them end to end as BkStep, and the length of each as a uint64_t.
  BkStatus (*retrace)(const void *world, uint8_t seat, const struct BkBytes *percepts, size_t percept_count, size_t count, struct BkRng *rng, struct BkSink steps, struct BkSink lengths);
  // Writes what `policy` would, from the view of a seat that is to act.
  BkStatus (*advice)(const void *view, struct BkSink weighed);
} BkGame;

// That an option of a decision concerns an object.
typedef struct BkTerm {
  uint16_t option;
  uint16_t object;
  // A bit for each label with which the option existed.
  uint32_t needs;
} BkTerm;

// Evidence, in the shape that the schema gives. Matrices are stored row by row.
typedef struct BkEvidence {
  // The size of this struct for the side that made it. Fields may be added at its end, and no one
  // reads or writes past this. `evidence` is given one of zeros, with only this set, to fill in.
  size_t size;
  size_t objects;
  // Objects by features.
  const float *rows;
  // For each object, a bit for each label that it can have.
  const uint32_t *possible;
  // For each object, 1 if it is in play.
  const uint8_t *live;
  // For each label, how many objects have it, or -1 if the rules do not fix that.
  const int32_t *counts;
  // How many options the decision just seen had; 0 if none was seen.
  uint16_t options;
  uint16_t taken;
  const struct BkTerm *terms;
  size_t term_count;
  // Terms by decision features.
  const float *term_rows;
  // Objects by labels: the probabilities for a stranger, or NULL if they are not tracked.
  const float *chances;
  // 1 if this is one of the few moments to learn from.
  uint8_t is_lesson;
  // The bits for labels 32 to 63: a word for each object's `possible`, and then one for each
  // term's `needs`. It may be NULL if there are no such labels.
  const uint32_t *high_labels;
} BkEvidence;

// A feature extractor.
typedef struct BkExtractor {
  struct BkBase base;
  BkStatus (*schema)(const void *extractor, struct BkSink json);
  BkStatus (*observe)(void *extractor, struct BkBytes percept, uint8_t *change);
  // What the evidence points to must last until the next call.
  BkStatus (*evidence)(void *extractor, struct BkEvidence *evidence);
} BkExtractor;

// One moment of a finished game.
typedef struct BkMoment {
  const struct BkEvidence *evidence;
  // A label for each object.
  const uint8_t *truth;
  // 1 if the player had just moved.
  uint8_t moved;
  size_t step;
} BkMoment;

// A profiler. Functions from `skip` on may be NULL. Readers are freed before it, and may be used while it learns.
typedef struct BkProfiler {
  struct BkBase base;
  BkStatus (*learn)(void *profiler, const struct BkMoment *moments, size_t count);
  BkStatus (*save)(const void *profiler, struct BkSink saved);
  BkStatus (*load)(void *profiler, struct BkBytes saved);
  BkStatus (*reader)(void *profiler, uint8_t is_rough, void **reader);
  void (*drop_reader)(void *reader);
  // Writes scores as doubles: either one for each object and label, or one for each of some
  // labellings, which it also writes, as a byte for each object.
  BkStatus (*read)(void *reader, const struct BkEvidence *evidence, struct BkSink scores, struct BkSink labellings);
  BkStatus (*skip)(void *reader, const struct BkEvidence *evidence);
  BkStatus (*describe)(void *profiler, struct BkSink text);
  BkStatus (*pool)(const void *profiler, const struct BkBytes *members, size_t count, struct BkSink prior);
} BkProfiler;

// An action that an agent has weighed.
typedef struct BkCandidate {
  uint64_t action;
  double support;
  double value;
} BkCandidate;

// An agent. Functions from `think` on may be NULL.
typedef struct BkAgent {
  struct BkBase base;
  BkStatus (*observe)(void *agent, struct BkBytes percept);
  BkStatus (*best)(void *agent, uint64_t *action);
  BkStatus (*think)(void *agent, uint64_t nodes, uint8_t *is_done);
  // There are `count` labellings, end to end, and as many probabilities.
  BkStatus (*believe)(void *agent, uint8_t subject, size_t labels, struct BkBytes labellings, const double *probabilities, size_t count);
  // Writes each as a BkCandidate.
  BkStatus (*candidates)(const void *agent, struct BkSink candidates);
  BkStatus (*choose)(void *agent, const struct BkCandidate *pooled, size_t count, uint64_t *action);
  BkStatus (*explain)(const void *agent, uint64_t action, struct BkSink text);
  BkStatus (*is_blind)(const void *agent, uint8_t *is_blind);
  BkStatus (*finish)(void *agent, float payoff);
  // If it is given, it takes the place of `believe` where the evidence has chances. `marginals`
  // are objects by labels, `counts` are as in BkEvidence, and `seed` is for drawing labellings.
  BkStatus (*believe_marginals)(void *agent, uint8_t subject, size_t objects, size_t labels, const double *marginals, const int32_t *counts, uint64_t seed);
  BkStatus (*ponder)(void *agent, uint64_t nodes, uint8_t *is_done);
  // Writes a list of `Usage` as JSON.
  BkStatus (*strategies)(const void *agent, struct BkSink json);
  // If it is given, it takes the place of `believe`. `moves_weighed` is how far, from 0 to 1, the
  // belief already rests on a model of the subject's moves.
  BkStatus (*believe_weighed)(void *agent, uint8_t subject, size_t labels, struct BkBytes labellings, const double *probabilities, size_t count, double moves_weighed);
  // Writes a BkCandidate for each action that `best` might give, with its probability as the support.
  BkStatus (*policy)(void *agent, struct BkSink actions);
} BkAgent;

// A transport. It is used only on the thread that made it.
typedef struct BkTransport {
  struct BkBase base;
  BkStatus (*listen)(void *transport, struct BkBytes name, struct BkSink address);
  BkStatus (*scan)(void *transport);
  BkStatus (*connect)(void *transport, struct BkBytes address, uint32_t *peer);
  // It gives BK_NOTHING if the connection is closed. If it refuses a frame as too long, it sets `limit`.
  BkStatus (*send)(void *transport, uint32_t peer, struct BkBytes frame, size_t *limit);
  BkStatus (*close)(void *transport, uint32_t peer);
  // `data` gets a listener's address, a frame, or why a connection closed, and `name` a listener's name.
  BkStatus (*poll)(void *transport, uint64_t now_ns, uint8_t *kind, uint32_t *peer, size_t *frame_limit, struct BkSink data, struct BkSink name);
} BkTransport;

// One of the host's agents, with its options chosen.
typedef struct BkAgentMaker {
  struct BkBase base;
  BkStatus (*name)(const void *maker, struct BkSink text);
  // Gives an object with a BkAgent table, which the caller frees.
  BkStatus (*make)(const void *maker, uint8_t seat, uint64_t seed, struct BkObject *agent);
} BkAgentMaker;

// What a trainer learns from, its threads, and whom it tells of its progress.
typedef struct BkTraining {
  struct BkBase base;
  // Writes a JSON object: `seed`; `games`, a list of specs; `examples`, each with the index of
  // its `game`, a `history` and a `seat`; `seen`; and `verdicts`.
  BkStatus (*material)(const void *training, struct BkSink json);
  // Gives one of those games, with a BkGame table, which the caller frees.
  BkStatus (*game)(const void *training, size_t index, struct BkObject *game);
  // Gives an object with a BkAgentMaker table, which the caller frees, or BK_NOTHING. Its agents
  // do all their thinking in `best`.
  BkStatus (*opponent)(const void *training, struct BkObject *maker);
  // Writes the weights to go on from, or gives BK_NOTHING.
  BkStatus (*start)(const void *training, struct BkSink weights);
  // Writes the last checkpoint of an interrupted run, or gives BK_NOTHING.
  BkStatus (*resumed)(const void *training, struct BkSink state);
  BkStatus (*now)(const void *training, uint64_t *ns);
  BkStatus (*is_stopping)(const void *training, uint8_t *is_stopping);
  // Calls `job` once with each index below `count`, on any threads, and returns when all are done.
  BkStatus (*run_all)(const void *training, void (*job)(const void *jobs, size_t index), const void *jobs, size_t count);
  BkStatus (*progress)(const void *training, uint64_t done, uint64_t total, struct BkBytes unit);
  BkStatus (*point)(const void *training, struct BkBytes curve, uint64_t done, double share);
  BkStatus (*fact)(const void *training, struct BkBytes name, uint64_t value);
  // Calls `write` if a checkpoint is due.
  BkStatus (*checkpoint)(const void *training, BkStatus (*write)(const void *trainer, struct BkSink state), const void *trainer);
} BkTraining;

#define BK_OK 0

// The input was wrong, and the object is still sound.
#define BK_REFUSED 1

// The object is broken.
#define BK_FAILED 2

// There is nothing to give: no twin, no world, no event or no words.
#define BK_NOTHING 3

#define BK_CHANCE -1

#ifdef __cplusplus
extern "C"
#endif
BkPlugin bluffkit_plugin(void);
