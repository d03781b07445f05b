/* The best routes of one corporation on one board. */

#include "kernel.h"

/* A quarter of the steps may go on listing, which bounds the memory too. A quarter is kept for a sketch. */
Outcome best_routes(Search *search, int64_t steps, Run *best)
{
    Routes routes = {0};
    int64_t to_sketch = steps - steps / 4;
    set_budget(search, steps / 4);
    Outcome outcome = list_routes(search, search->trains > 1 ? search->graph->token_count : 1, &routes);
    if (outcome == DONE && routes.count) {
        to_sketch = steps / 4;
        set_budget(search, search->steps_left + steps / 2);
        outcome = choose(search, &routes, best);
    }
    PyMem_RawFree(routes.items);
    if (outcome == OUT_OF_STEPS) {
        Run sketched;
        TRY(sketch(search, to_sketch, &sketched));
        if (sketched.value > best->value)
            *best = sketched;
    }
    return outcome;
}
