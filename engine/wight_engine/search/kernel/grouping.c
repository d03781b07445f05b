/* Routes by their tally, which is all that their score depends on: `group_by_tally` of `ranking.py`. */

#include "kernel.h"

/* A hash table from a tally to its group's number, plus one. */
typedef struct {
    uint32_t *slots;
    int bits;
} Index;

static inline uint32_t *slot_of(const Index *index, const Groups *groups, uint32_t tally)
{
    uint32_t at = hashed(tally, index->bits);
    while (index->slots[at] && groups->items[index->slots[at] - 1].tally != tally)
        at = (at + 1) & (uint32_t)(BIT(index->bits) - 1);
    return &index->slots[at];
}

static bool enlarge(Search *search, Index *index, const Groups *groups)
{
    index->bits += 2;
    if (!(index->slots = resized(search, index->slots, BIT(index->bits), sizeof(uint32_t))))
        return false;
    memset(index->slots, 0, BIT(index->bits) * sizeof(uint32_t));
    for (uint32_t n = 0; n < groups->count; n++)
        *slot_of(index, groups, groups->items[n].tally) = n + 1;
    return true;
}

static Outcome fill_groups(Search *search, Groups *groups, Index *index)
{
    for (size_t n = 0; n < groups->routes->count; n++) {
        if ((!n || 8 * groups->count >= BIT(index->bits)) && !enlarge(search, index, groups))
            return FAILED;
        uint32_t tally = groups->routes->items[n].counters & TALLY, *slot = slot_of(index, groups, tally);
        if (!*slot) {
            if (!RESERVE(search, *groups, 1))
                return FAILED;
            groups->items[groups->count++] = (Group){tally, n, 0};
            *slot = (uint32_t)groups->count;
        }
        groups->of_route[n] = *slot - 1;
        groups->items[*slot - 1].size++;
    }
    return DONE;
}

Outcome group_by_tally(Search *search, const Routes *routes, Groups *groups)
{
    Index index = {.bits = routes->count < 2000 ? 7 : 13};
    *groups = (Groups){.routes = routes, .of_route = resized(search, NULL, routes->count, sizeof(uint32_t))};
    Outcome outcome = groups->of_route ? fill_groups(search, groups, &index) : FAILED;
    PyMem_RawFree(index.slots);
    return outcome;
}

void free_groups(Groups *groups)
{
    PyMem_RawFree(groups->items);
    PyMem_RawFree(groups->of_route);
}
