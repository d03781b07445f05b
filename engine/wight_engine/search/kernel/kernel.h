/* The search for the best run, in C. Each file mirrors the Python file of its name, which is the reference:
 * both take the same steps and give the same routes. Revenues, limits and scores come from Python's tables. */

#pragma once

#define PY_SSIZE_T_CLEAN
#include <Python.h>

#include <stdbool.h>
#include <stdint.h>

#define TRY(call)                        \
    do {                                 \
        Outcome outcome_ = (call);       \
        if (outcome_ != DONE)            \
            return outcome_;             \
    } while (0)

/* With FAILED, a Python exception is set. */
typedef enum { DONE, OUT_OF_STEPS, FAILED } Outcome;

/* ---- packing ---- */

/* No map that can be built has more than 58 places, or 111 links. */
enum { MOST_PLACES = 64, MOST_LINKS = 127, MOST_MOVES = 2 * MOST_LINKS, MOST_TRAINS = 8 };
enum { FIRST_POOR_TOWN = 4, FIRST_RICH_TOWN = 9, FIRST_HALT = 14, FIRST_UNIT = 20 };
enum { TALLY = (1 << 27) - 1, BLOCKED_PASS = 1 };

#define BIT(n) ((uint64_t)1 << (n))

static inline uint32_t hashed(uint32_t key, int bits)
{
    return key * 2654435769u >> (32 - bits);
}

/* A route with no place stands for an idle train. */
typedef struct {
    uint64_t counters; /* the tally and the limits */
    uint64_t places;
    uint64_t track[2]; /* the pass through a blocked city, then the links */
} Route;

static inline bool clashes(const Route *a, const Route *b)
{
    return (a->counters & b->counters) | (a->places & b->places) | (a->track[0] & b->track[0]) |
           (a->track[1] & b->track[1]);
}

static inline Route plus(const Route *a, const Route *b)
{
    return (Route){
        a->counters + b->counters, a->places + b->places, {a->track[0] + b->track[0], a->track[1] + b->track[1]}};
}

/* ---- graph.c, walking.c ---- */

typedef struct {
    Route forbidden, gain;
    const uint8_t *via; /* in its stop's code: how many hexes it crosses, and then their places */
    int to, link;
    bool may_end;
} Move;

typedef struct {
    PyObject *code;
    int place;                /* its index among the names */
    uint64_t forbidden, gain; /* of the counters */
    uint64_t hex;             /* its bit, if the hex could be entered twice */
    int first_move, end_move;
    bool may_end;
} Stop;

/* Never changed once built, so threads may share it. A stop's number is that of its bit among the places. */
typedef struct {
    PyObject *places; /* their names */
    Stop stops[MOST_PLACES];
    uint64_t stop_places;
    int tokens[MOST_PLACES], token_count; /* the home token first */
    int move_count;
    Move moves[];
} Graph;

/* The arguments of `graph` in `_kernel.pyi`. */
typedef struct {
    PyObject *places, *stops;
    const char *calls;
    Py_ssize_t calls_size;
    unsigned long long blocked;
    int re_enter_hexes;
} Map;

enum { RECENT_BITS = 9 };

/* One train's `Scores`. */
typedef struct {
    PyObject *scores, *shapes;
    int64_t rate;
    uint64_t limits;
    const uint8_t *caps;
    struct {
        int32_t shape, value;
    } recent[1 << RECENT_BITS]; /* by a hash of the shape; these need no GIL */
} Table;

typedef struct {
    const Graph *graph;
    Table tables[MOST_TRAINS];
    int trains;

    /* Links get their bits in the order in which the search meets them, as that order breaks the sketch's ties. */
    uint64_t reached;
    int links_met;
    uint8_t bit_of_link[MOST_LINKS];
    Move moves[MOST_MOVES];

    int64_t steps_left, next_pause;
    PyThreadState *released; /* NULL while the search holds the GIL */
} Search;

/* NULL on an error, which is OverflowError for a board that is too big. */
Graph *build_graph(const Map *map, PyObject *tokens);
void free_graph(Graph *graph);
void begin_search(Search *search, const Graph *graph, int trains);
const Stop *reach(Search *search, int stop);
Route start_at(const Search *search, int token, const Table *table);
PyObject *path_of(const Search *search, Route route);

/* ---- budget.c ---- */

void set_budget(Search *search, int64_t steps);
Outcome pause_search(Search *search);
void hold_gil(Search *search);
void release_gil(Search *search);
/* `realloc` for an array, but on failure it frees the array and raises MemoryError. It needs no GIL. */
void *resized(Search *search, void *items, size_t count, size_t size);

static inline Outcome spend(Search *search, int64_t steps)
{
    search->steps_left -= steps;
    return search->steps_left < search->next_pause ? pause_search(search) : DONE;
}

/* Makes room for `more` items in a struct of `items`, `count` and `room`. False if there is no memory. */
#define RESERVE(search, list, more)                  \
    ((list).count + (more) <= (list).room ||         \
     ((list).room = 2 * (list).count + (more) + 64,  \
      (list).items = resized(search, (list).items, (list).room, sizeof *(list).items)))

/* ---- scoring.c ---- */

bool read_table(PyObject *row, Table *table);
Outcome score(Search *search, Table *table, uint64_t counters, int64_t *value);

/* ---- listing.c ---- */

typedef struct {
    Route *items;
    size_t count, room;
} Routes;

Outcome list_routes(Search *search, int origins, Routes *routes);

/* ---- grouping.c, ranking.c ---- */

typedef struct {
    uint32_t tally;
    size_t first, size; /* its first route, and how many it has */
} Group;

/* Routes by their tally, in the order in which the tallies first appear. */
typedef struct {
    Group *items;
    size_t count, room;
    const Routes *routes;
    uint32_t *of_route;
} Groups;

/* The sets of 64 neighbours in a ranking that have each bit of a route. */
typedef struct {
    uint64_t places[64], track[128];
} Block;

/* Ranks count from 1, and the best route comes last. Rank 0 is no route, and is worth 0. */
typedef struct {
    size_t count;
    const Route **routes;
    int32_t *values;
    Block *blocks;
    bool *is_built;
} Ranking;

/* What a route must be like: clear of the track taken, and at a stop of each set to meet. */
typedef struct {
    uint8_t taken[MOST_LINKS + 1];
    uint64_t to_meet[MOST_TRAINS];
    int taken_count, meet_count;
} Demands;

Outcome group_by_tally(Search *search, const Routes *routes, Groups *groups);
void free_groups(Groups *groups);
Outcome rank_routes(Search *search, const Groups *groups, const int64_t *values, int64_t above, Ranking *ranking);
void free_ranking(Ranking *ranking);
size_t best_rank(Ranking *ranking, const Demands *demands, size_t highest, int64_t above);

/* ---- choosing.c, sketching.c, finding.c ---- */

typedef struct {
    Route routes[MOST_TRAINS];
    int64_t value;
} Run;

Outcome choose(Search *search, const Routes *routes, Run *best);
Outcome sketch(Search *search, int64_t steps, Run *run);
/* OUT_OF_STEPS if the run may not be the best. */
Outcome best_routes(Search *search, int64_t steps, Run *best);
