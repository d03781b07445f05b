/* A good run in few steps, for when there are too many routes to list: a beam search, train by train. */

#include "kernel.h"

enum { STEPS_PER_WIDTH = 150, WIDEST = 400, WIDEST_WITH_THE_GIL = 50 };

typedef struct {
    Route route;
    int64_t value;
    size_t found; /* its place in the order of finding */
    int head, tail;
} Draft;

typedef struct {
    Draft *items;
    size_t count, room;
} Drafts;

typedef struct {
    Search *search;
    size_t width;
    Route taken; /* track alone */
    uint64_t visited;
    Drafts beam, growing, longer;
} Sketch;

static Outcome add(Search *search, Drafts *drafts, Route route, int head, int tail)
{
    if (!RESERVE(search, *drafts, 1))
        return FAILED;
    drafts->items[drafts->count] = (Draft){route, 0, drafts->count, head, tail};
    drafts->count++;
    return DONE;
}

/* A route's track decides all else about it. Of one route that was found twice, the later finding counts. */
static inline bool is_better(const Draft *a, const Draft *b)
{
    if (a->value != b->value)
        return a->value > b->value;
    for (int word = 1; word >= 0; word--)
        if (a->route.track[word] != b->route.track[word])
            return a->route.track[word] > b->route.track[word];
    return a->found > b->found;
}

/* Moves a draft down a heap, which has the best on top. Only the best few are wanted, so a sort would do too much. */
static void sink(Drafts *heap, size_t at)
{
    Draft *items = heap->items, sinking = items[at];
    for (size_t child; (child = 2 * at + 1) < heap->count; at = child) {
        child += child + 1 < heap->count && is_better(&items[child + 1], &items[child]);
        if (!is_better(&items[child], &sinking))
            break;
        items[at] = items[child];
    }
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
        for (const Move *move = search->moves + end->first_move; move < search->moves + end->end_move; move++) {
            if (clashes(&partial.route, &move->forbidden) || clashes(&move->gain, &sketch->taken))
                continue;
            Drafts *drafts = move->may_end ? &sketch->longer : growing;
            TRY(add(search, drafts, plus(&partial.route, &move->gain), move->to, partial.tail));
        }
    }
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
    for (size_t n = 0; n < longer->count; n++)
        TRY(score(search, table, longer->items[n].route.counters, &longer->items[n].value));
    if (beam->count > WIDEST_WITH_THE_GIL)
        release_gil(search);
    for (size_t n = longer->count / 2; n > 0; n--)
        sink(longer, n - 1);
    if (!RESERVE(search, *beam, Py_MIN(longer->count, sketch->width)))
        return FAILED;
    for (beam->count = 0; longer->count && beam->count < sketch->width; sink(longer, 0)) {
        if (!beam->count || memcmp(&longer->items[0].route, &beam->items[beam->count - 1].route, sizeof(Route)))
            beam->items[beam->count++] = longer->items[0];
        longer->items[0] = longer->items[--longer->count];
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
    return outcome;
}
