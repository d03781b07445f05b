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
static int best_first(const void *first, const void *second)
{
    const Draft *a = first, *b = second;
    if (a->value != b->value)
        return a->value > b->value ? -1 : 1;
    for (int word = 1; word >= 0; word--)
        if (a->route.track[word] != b->route.track[word])
            return a->route.track[word] > b->route.track[word] ? -1 : 1;
    return (a->found < b->found) - (a->found > b->found);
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
    if (longer->count)
        qsort(longer->items, longer->count, sizeof(Draft), best_first);
    beam->count = 0;
    for (size_t n = 0; n < longer->count && beam->count < sketch->width; n++) {
        const Draft *draft = &longer->items[n];
        if (n == 0 || memcmp(&draft->route, &draft[-1].route, sizeof(Route)))
            TRY(add(search, beam, draft->route, draft->head, draft->tail));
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
        if (sketch->longer.count && sketch->longer.items[0].value > best_value)
            *best = sketch->longer.items[0].route, best_value = sketch->longer.items[0].value;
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
