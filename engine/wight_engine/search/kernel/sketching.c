/* A good run in few steps, for when there are too many routes to list: a beam search, train by train. */

#include "kernel.h"

enum { STEPS_PER_WIDTH = 150, WIDEST = 400, WIDEST_WITH_THE_GIL = 50 };
enum { TRACK_IN_A_KEY = 36, LEAST_VALUE = -(1 << 27) }; /* values lie as far above 0 at most */

typedef struct {
    Route route;
    int64_t value;
    int head, tail;
} Draft;

typedef struct {
    Draft *items;
    size_t count, room;
} Drafts;

/* A draft in a heap. Its `key` has the value and the top of the track, which settle most comparisons. */
typedef struct {
    uint64_t key;
    const Draft *draft;
} Entry;

typedef struct {
    Entry *items;
    size_t count, room;
} Heap;

/* A hash table of places in a list, counted from 1. */
typedef struct {
    uint32_t *items;
    size_t count, room;
} Slots;

typedef struct {
    Search *search;
    size_t width;
    Route taken; /* track alone */
    uint64_t visited;
    Drafts beam, growing, longer;
    Heap heap;
    Slots slots;
} Sketch;

static inline Outcome add(Search *search, Drafts *drafts, Route route, int head, int tail)
{
    if (!RESERVE(search, *drafts, 1))
        return FAILED;
    drafts->items[drafts->count] = (Draft){route, 0, head, tail};
    drafts->count++;
    return DONE;
}

/* A route's track decides all else about it. */
static inline bool is_better(const Draft *a, const Draft *b)
{
    if (a->value != b->value)
        return a->value > b->value;
    if (a->route.track[1] != b->route.track[1])
        return a->route.track[1] > b->route.track[1];
    return a->route.track[0] > b->route.track[0];
}

static Entry entry_of(const Search *search, const Draft *draft)
{
    const uint64_t *track = draft->route.track;
    int shift = search->links_met + 1 - TRACK_IN_A_KEY;
    uint64_t top = track[0];
    if (shift > 0)
        top = shift < 64 ? track[0] >> shift | track[1] << (64 - shift) : track[1] >> (shift - 64);
    return (Entry){(uint64_t)(draft->value - LEAST_VALUE) << TRACK_IN_A_KEY | top, draft};
}

static inline bool is_above(Entry a, Entry b)
{
    return __builtin_expect(a.key == b.key, 0) ? is_better(a.draft, b.draft) : a.key > b.key;
}

/* Moves an entry down a heap, which has the best on top. Only the best few are wanted, so a sort would do too much.
 * Most entries belong near the bottom, so it goes all the way down and then back up. */
static void sink(Heap *heap, size_t top)
{
    Entry *items = heap->items, sinking = items[top];
    size_t at = top, count = heap->count;
    for (size_t child; (child = 2 * at + 1) < count; at = child) {
        if (child + 1 < count)
            child += is_above(items[child + 1], items[child]);
        items[at] = items[child];
    }
    for (; at > top && is_above(sinking, items[(at - 1) / 2]); at = (at - 1) / 2)
        items[at] = items[(at - 1) / 2];
    items[at] = sinking;
}

/* Adds each way to go on, from either end, to the next stop at which a route may end. */
static Outcome lengthen(Sketch *sketch, const Draft *draft)
{
    Search *search = sketch->search;
    Drafts *growing = &sketch->growing;
    growing->count = 0;
    TRY(add(search, growing, draft->route, draft->head, draft->tail));
    if (draft->head != draft->tail)
        TRY(add(search, growing, draft->route, draft->tail, draft->head));
    for (size_t n = 0; n < growing->count; n++) {
        Draft partial = growing->items[n];
        const Stop *end = reach(search, partial.head);
        size_t ways = (size_t)(end->end_move - end->first_move);
        if (!RESERVE(search, *growing, ways) || !RESERVE(search, sketch->longer, ways))
            return FAILED;
        for (const Move *move = search->moves + end->first_move; move < search->moves + end->end_move; move++) {
            Drafts *drafts = move->may_end ? &sketch->longer : growing;
            /* written either way: a branch here is a toss-up */
            drafts->items[drafts->count] = (Draft){plus(&partial.route, &move->gain), 0, move->to, partial.tail};
            drafts->count += !(clashes(&partial.route, &move->forbidden) | clashes(&move->gain, &sketch->taken));
        }
    }
    return DONE;
}

/* Most routes are found from both ends. The later finding counts. */
static Outcome drop_repeats(Sketch *sketch)
{
    Drafts *longer = &sketch->longer;
    int bits = 4;
    while (BIT(bits) < 4 * longer->count)
        bits++;
    if (!RESERVE(sketch->search, sketch->slots, BIT(bits)))
        return FAILED;
    uint32_t *slots = memset(sketch->slots.items, 0, BIT(bits) * sizeof *slots), kept = 0;
    for (size_t n = 0; n < longer->count; n++) {
        const uint64_t *track = longer->items[n].route.track;
        size_t at = (track[0] ^ 31 * track[1]) * 0x9E3779B97F4A7C15u >> (64 - bits);
        while (slots[at] && memcmp(longer->items[slots[at] - 1].route.track, track, 2 * sizeof *track))
            at = (at + 1) & (BIT(bits) - 1);
        if (!slots[at])
            slots[at] = ++kept;
        longer->items[slots[at] - 1] = longer->items[n];
    }
    longer->count = kept;
    return DONE;
}

/* Replaces the beam by the best of its routes' next lengths. */
static Outcome advance(Sketch *sketch, Table *table)
{
    Search *search = sketch->search;
    Drafts *beam = &sketch->beam, *longer = &sketch->longer;
    longer->count = 0;
    for (size_t n = 0; n < beam->count; n++)
        TRY(lengthen(sketch, &beam->items[n]));
    TRY(drop_repeats(sketch));
    for (size_t n = 0; n < longer->count; n++)
        TRY(score(search, table, longer->items[n].route.counters, &longer->items[n].value));
    if (beam->count > WIDEST_WITH_THE_GIL)
        release_gil(search);
    Heap *heap = &sketch->heap;
    heap->count = 0;
    if (!RESERVE(search, *heap, longer->count) || !RESERVE(search, *beam, Py_MIN(longer->count, sketch->width)))
        return FAILED;
    for (; heap->count < longer->count; heap->count++)
        heap->items[heap->count] = entry_of(search, &longer->items[heap->count]);
    for (size_t n = heap->count / 2; n > 0; n--)
        sink(heap, n - 1);
    for (beam->count = 0; heap->count && beam->count < sketch->width; sink(heap, 0)) {
        beam->items[beam->count++] = *heap->items[0].draft;
        heap->items[0] = heap->items[--heap->count];
    }
    return DONE;
}

static Outcome add_best_route(Sketch *sketch, int train, Run *run)
{
    Search *search = sketch->search;
    Table *table = &search->tables[train];
    Route *best = &run->routes[train];
    int64_t best_value = 0;
    /* Starting from home, and then from tokens already visited, keeps the routes together. */
    for (int n = 0; n < search->graph->token_count; n++) {
        int token = search->graph->tokens[n];
        if (sketch->visited ? sketch->visited & BIT(token) : n == 0)
            TRY(add(search, &sketch->beam, start_at(search, token, table), token, token));
    }
    while (sketch->beam.count) {
        TRY(advance(sketch, table));
        if (sketch->beam.count && sketch->beam.items[0].value > best_value)
            *best = sketch->beam.items[0].route, best_value = sketch->beam.items[0].value;
    }
    run->value += best_value;
    sketch->taken.track[0] |= best->track[0], sketch->taken.track[1] |= best->track[1];
    sketch->visited |= best->places;
    return DONE;
}

/* However few the steps, the run is legal, and empty only if none is. */
Outcome sketch(Search *search, int64_t steps, Run *run)
{
    int64_t width = Py_MIN(steps / (STEPS_PER_WIDTH * search->trains), WIDEST);
    Sketch state = {.search = search, .width = (size_t)Py_MAX(width, 1)};
    Outcome outcome = DONE;
    *run = (Run){0};
    for (int train = 0; train < search->trains && outcome == DONE; train++)
        outcome = add_best_route(&state, train, run);
    PyMem_RawFree(state.beam.items);
    PyMem_RawFree(state.growing.items);
    PyMem_RawFree(state.longer.items);
    PyMem_RawFree(state.heap.items);
    PyMem_RawFree(state.slots.items);
    return outcome;
}
