/* Listing every legal route, each once. */

#include "kernel.h"

enum { STEPS_PER_STOP = 8 };

typedef struct {
    Search *search;
    Routes *routes;
    Routes arms;    /* from the present origin; the first is the origin alone */
    Routes partial; /* a stack of lists: a growing arm alone, then that arm joined to each earlier one */
    uint64_t done;  /* the origins whose routes are all listed */
} Listing;

static Outcome append(Search *search, Routes *list, const Route *routes, size_t count)
{
    if (!RESERVE(search, *list, count))
        return FAILED;
    memcpy(list->items + list->count, routes, count * sizeof(Route));
    list->count += count;
    return DONE;
}

/* Tries these moves on the list at the top of the stack, which has `count` routes. */
static Outcome grow(Listing *listing, int first_move, int end_move, size_t count)
{
    Search *search = listing->search;
    Routes *stack = &listing->partial;
    TRY(spend(search, STEPS_PER_STOP + (int64_t)count));
    if (!RESERVE(search, *stack, count))
        return FAILED;
    Route alone = stack->items[stack->count - count];
    alone.places |= listing->done;
    for (int n = first_move; n < end_move; n++) {
        if (clashes(&alone, &search->moves[n].forbidden))
            continue;
        const Move move = search->moves[n];
        Route *longer = stack->items + stack->count;
        size_t kept = 0;
        for (const Route *route = longer - count; route < longer; route++) {
            bool fits = !clashes(route, &move.forbidden);
            longer[kept] = plus(route, &move.gain); /* written either way: a branch here is a toss-up */
            kept += fits;
        }
        if (move.may_end) {
            TRY(append(search, listing->routes, longer, kept));
            TRY(append(search, &listing->arms, longer, 1));
        }
        const Stop *next = reach(search, move.to);
        stack->count += kept;
        TRY(grow(listing, next->first_move, next->end_move, kept));
        stack->count -= kept;
    }
    return DONE;
}

static Outcome list_from(Listing *listing, int origin)
{
    Search *search = listing->search;
    Route start = start_at(search, origin, &search->tables[0]);
    listing->arms.count = 0;
    TRY(append(search, &listing->arms, &start, 1));
    const Stop *stop = reach(search, origin);
    for (int move = stop->first_move; move < stop->end_move; move++) {
        listing->partial.count = 0;
        TRY(append(search, &listing->partial, listing->arms.items, listing->arms.count));
        TRY(grow(listing, move, move + 1, listing->arms.count));
    }
    listing->done |= BIT(origin);
    return DONE;
}

/* Every route through one of the first few tokens, within the limits of the first train. */
Outcome list_routes(Search *search, int origins, Routes *routes)
{
    Listing listing = {.search = search, .routes = routes};
    Outcome outcome = DONE;
    for (int n = 0; n < origins && outcome == DONE; n++)
        outcome = list_from(&listing, search->graph->tokens[n]);
    PyMem_RawFree(listing.arms.items);
    PyMem_RawFree(listing.partial.items);
    return outcome;
}
