/* One train's routes in order of value.
 *
 * Python works out whole sets of routes, but only ever asks for the best of one. So here a set is its `Demands`,
 * and is worked out from the top, 64 routes at a time, until one is found or the rest are worth too little. */

#include "kernel.h"

/* A stable sort by the high half of each key, a byte at a time. `spare` is as long as `keys`. */
static void sort_by_value(uint64_t *keys, uint64_t *spare, size_t count)
{
    for (int shift = 32; shift < 64; shift += 8) {
        uint32_t starts[257] = {0};
        for (size_t n = 0; n < count; n++)
            starts[(keys[n] >> shift & 255) + 1]++;
        for (int byte = 1; byte < 256; byte++)
            starts[byte] += starts[byte - 1];
        for (size_t n = 0; n < count; n++)
            spare[starts[keys[n] >> shift & 255]++] = keys[n];
        memcpy(keys, spare, count * sizeof *keys);
    }
}

/* `order` and `next_rank` have room for each group. */
static Outcome fill_ranking(Search *search, const Groups *groups, const int64_t *values, int64_t above,
                            Ranking *ranking, uint64_t *order, uint64_t *next_rank)
{
    size_t ranked = 0;
    for (size_t n = 0; n < groups->count; n++)
        if (values[n] > above)
            order[ranked++] = (uint64_t)values[n] << 32 | n;
    sort_by_value(order, next_rank, ranked);
    memset(next_rank, 0, groups->count * sizeof *next_rank);
    for (size_t n = 0; n < ranked; n++) {
        next_rank[(uint32_t)order[n]] = ranking->count + 1;
        ranking->count += groups->items[(uint32_t)order[n]].size;
    }
    size_t blocks = ranking->count / 64 + 1;
    if (!(ranking->routes = resized(search, NULL, ranking->count + 1, sizeof *ranking->routes)) ||
        !(ranking->values = resized(search, NULL, ranking->count + 1, sizeof *ranking->values)) ||
        !(ranking->blocks = resized(search, NULL, blocks, sizeof *ranking->blocks)) ||
        !(ranking->is_built = resized(search, NULL, blocks, sizeof *ranking->is_built)))
        return FAILED;
    memset(ranking->is_built, 0, blocks * sizeof *ranking->is_built);
    ranking->values[0] = 0;
    for (size_t n = 0; n < groups->routes->count; n++) {
        uint32_t group = groups->of_route[n];
        if (next_rank[group]) {
            ranking->routes[next_rank[group]] = &groups->routes->items[n];
            ranking->values[next_rank[group]++] = (int32_t)values[group];
        }
    }
    return DONE;
}

/* Ranks the groups of routes whose value is `above` a floor of 0 or more. */
Outcome rank_routes(Search *search, const Groups *groups, const int64_t *values, int64_t above, Ranking *ranking)
{
    uint64_t *room = resized(search, NULL, 2 * groups->count, sizeof *room);
    Outcome outcome = room ? fill_ranking(search, groups, values, above, ranking, room, room + groups->count) : FAILED;
    PyMem_RawFree(room);
    return outcome;
}

void free_ranking(Ranking *ranking)
{
    PyMem_RawFree(ranking->routes);
    PyMem_RawFree(ranking->values);
    PyMem_RawFree(ranking->blocks);
    PyMem_RawFree(ranking->is_built);
}

/* Bit j of word i becomes bit i of word j, by swapping ever smaller squares. */
static void transpose(uint64_t words[64])
{
    uint64_t mask = UINT32_MAX;
    for (int size = 32; size; size /= 2, mask ^= mask << size)
        for (int square = 0; square < 64; square += 2 * size)
            for (int n = square; n < square + size; n++) {
                uint64_t swapped = (words[n] >> size ^ words[n + size]) & mask;
                words[n] ^= swapped << size;
                words[n + size] ^= swapped;
            }
}

static const Block *block_of(Ranking *ranking, size_t number)
{
    Block *block = &ranking->blocks[number];
    if (ranking->is_built[number])
        return block;
    uint64_t far_track = 0;
    for (size_t n = 0, rank = 64 * number + 1; n < 64; n++, rank++) {
        Route route = rank <= ranking->count ? *ranking->routes[rank] : (Route){0};
        block->places[n] = route.places, block->track[n] = route.track[0];
        far_track |= block->track[64 + n] = route.track[1];
    }
    transpose(block->places);
    transpose(block->track);
    if (far_track)
        transpose(block->track + 64);
    ranking->is_built[number] = true;
    return block;
}

/* Those of a block's routes that satisfy the demands. */
static uint64_t satisfying(const Block *block, const Demands *demands, uint64_t routes)
{
    const uint8_t *bit = demands->taken, *end = bit + demands->taken_count;
    const uint64_t *having = block->track;
    for (; end - bit >= 4 && routes; bit += 4) /* a test for each bit would cost more than it saves */
        routes &= ~(having[bit[0]] | having[bit[1]] | having[bit[2]] | having[bit[3]]);
    for (; bit < end && routes; bit++)
        routes &= ~having[*bit];
    for (int n = 0; n < demands->meet_count && routes; n++) {
        uint64_t meeting = 0;
        for (uint64_t stops = demands->to_meet[n]; stops; stops &= stops - 1)
            meeting |= block->places[__builtin_ctzll(stops)];
        routes &= meeting;
    }
    return routes;
}

/* The best route up to the `highest` rank that satisfies the demands, if its value is `above` a floor. Else 0. */
size_t best_rank(Ranking *ranking, const Demands *demands, size_t highest, int64_t above)
{
    while (highest && ranking->values[highest] > above) {
        size_t number = (highest - 1) / 64, below = 64 * number;
        uint64_t routes = satisfying(block_of(ranking, number), demands, UINT64_MAX >> (64 - (highest - below)));
        if (routes) {
            size_t rank = below + 64 - __builtin_clzll(routes);
            return ranking->values[rank] > above ? rank : 0;
        }
        highest = below;
    }
    return 0;
}
