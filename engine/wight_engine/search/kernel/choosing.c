/* Choosing a route for each train, by branch and bound. */

#include "kernel.h"

enum { STEPS_PER_TRY = 12, ROUTES_PER_STEP = 1000, MANY_ROUTES = 3000 };

typedef struct {
    Search *search;
    Groups groups;
    int64_t *values[MOST_TRAINS]; /* of each group; trains of one type share them, and their ranking */
    int64_t tops[MOST_TRAINS];
    Ranking *rankings[MOST_TRAINS];
    int64_t cost;
    Demands demands;
    Run chosen, *best;
} Chooser;

static bool is_twin(const Search *search, int train)
{
    return train > 0 && search->tables[train].scores == search->tables[train - 1].scores;
}

static void consider(Chooser *chooser, Route last, int64_t value)
{
    if (value > chooser->best->value) {
        chooser->chosen.routes[chooser->search->trains - 1] = last;
        chooser->chosen.value = value;
        *chooser->best = chooser->chosen;
    }
}

/* Gives the stops of each group of routes that hang together, and returns how many groups there are. */
static int join(const Graph *graph, const Route *routes, int count, uint64_t *groups)
{
    int found = 0;
    for (int n = 0; n < count; n++) {
        uint64_t stops = routes[n].places & graph->stop_places, joined = stops;
        int apart = 0;
        for (int group = 0; group < found; group++) {
            if (groups[group] & stops)
                joined |= groups[group];
            else
                groups[apart++] = groups[group];
        }
        groups[apart] = joined;
        found = apart + (joined != 0);
    }
    return found;
}

/* The last route must join up the others, and bring the home token if none of them has it. */
static void finish(Chooser *chooser, int train, int64_t value, size_t best_free)
{
    const Graph *graph = chooser->search->graph;
    Demands *demands = &chooser->demands;
    Ranking *ranking = chooser->rankings[train];
    uint64_t home = BIT(graph->tokens[0]), visited = 0;
    demands->meet_count = join(graph, chooser->chosen.routes, train, demands->to_meet);
    for (int group = 0; group < demands->meet_count; group++)
        visited |= demands->to_meet[group];
    if (!(visited & home))
        demands->to_meet[demands->meet_count++] = home;
    else if (demands->meet_count == 1)
        consider(chooser, (Route){0}, value);
    size_t rank = best_rank(ranking, demands, best_free, chooser->best->value - value);
    if (rank)
        consider(chooser, *ranking->routes[rank], value + ranking->values[rank]);
    demands->meet_count = 0;
}

static void take_track(Demands *demands, const Route *route)
{
    for (int word = 0; word < 2; word++)
        for (uint64_t track = route->track[word]; track; track &= track - 1)
            demands->taken[demands->taken_count++] = (uint8_t)(64 * word + __builtin_ctzll(track));
}

/* Lowers the ranks of the trains from `first` on to those of free routes. False if that cannot beat the best run. */
static bool narrow(Chooser *chooser, int first, int64_t reachable, size_t *ranks)
{
    int trains = chooser->search->trains;
    for (int train = first; train < trains; train++)
        reachable += chooser->rankings[train]->values[ranks[train]];
    for (int train = first; train < trains && reachable > chooser->best->value; train++) {
        Ranking *ranking = chooser->rankings[train];
        reachable -= ranking->values[ranks[train]];
        ranks[train] = best_rank(ranking, &chooser->demands, ranks[train], chooser->best->value - reachable);
        reachable += ranking->values[ranks[train]];
    }
    return reachable > chooser->best->value;
}

/* `free` holds, for each train still to choose, the rank of its best route that shares no track with those chosen. */
static Outcome extend(Chooser *chooser, int train, int64_t value, const size_t *free)
{
    int trains = chooser->search->trains, taken_before = chooser->demands.taken_count, twins = 0;
    if (train == trains - 1) {
        finish(chooser, train, value, free[train]);
        return DONE;
    }
    Ranking *ranking = chooser->rankings[train];
    int64_t bound = 0;
    for (int later = train + 1; later < trains; later++) {
        if (chooser->rankings[later] == ranking)
            twins++;
        else
            bound += chooser->rankings[later]->values[free[later]];
    }
    size_t left[MOST_TRAINS], rank = free[train];
    while ((rank = best_rank(ranking, &chooser->demands, rank, (chooser->best->value - value - bound) / (1 + twins)))) {
        TRY(spend(chooser->search, chooser->cost));
        int64_t worth = ranking->values[rank];
        chooser->chosen.routes[train] = *ranking->routes[rank--];
        /* Trains of one type are interchangeable, so each takes a lesser route than the one before. */
        for (int later = train + 1; later < trains; later++)
            left[later] = later <= train + twins ? rank : free[later];
        take_track(&chooser->demands, &chooser->chosen.routes[train]);
        if (narrow(chooser, train + 1, value + worth, left))
            TRY(extend(chooser, train + 1, value + worth, left));
        chooser->demands.taken_count = taken_before;
    }
    if (value + bound <= chooser->best->value)
        return DONE;
    chooser->chosen.routes[train] = (Route){0};
    for (int later = train + 1; later < trains; later++)
        left[later] = later <= train + twins ? 0 : free[later];
    return extend(chooser, train + 1, value, left);
}

static Outcome choose_within(Chooser *chooser, int64_t shortfall)
{
    Search *search = chooser->search;
    Ranking rankings[MOST_TRAINS] = {0};
    size_t all[MOST_TRAINS] = {0}, later_routes = 0;
    Outcome outcome = DONE;
    for (int train = 0; train < search->trains && outcome == DONE; train++) {
        int64_t above = Py_MAX(chooser->tops[train] - shortfall, 0);
        chooser->rankings[train] = is_twin(search, train) ? chooser->rankings[train - 1] : &rankings[train];
        if (!is_twin(search, train))
            outcome = rank_routes(search, &chooser->groups, chooser->values[train], above, &rankings[train]);
        all[train] = chooser->rankings[train]->count;
        later_routes += train ? all[train] : 0;
    }
    chooser->cost = STEPS_PER_TRY + (int64_t)(later_routes / ROUTES_PER_STEP);
    if (outcome == DONE)
        outcome = extend(chooser, 0, 0, all);
    for (int train = 0; train < search->trains; train++)
        free_ranking(&rankings[train]);
    return outcome;
}

static Outcome score_groups(Chooser *chooser, int train)
{
    Search *search = chooser->search;
    const Groups *groups = &chooser->groups;
    if (is_twin(search, train)) {
        chooser->tops[train] = chooser->tops[train - 1];
        return DONE;
    }
    int64_t *values = chooser->values[train] = resized(search, NULL, groups->count, sizeof *values);
    if (!values)
        return FAILED;
    for (size_t n = 0; n < groups->count; n++) {
        TRY(score(search, &search->tables[train], groups->items[n].tally, &values[n]));
        chooser->tops[train] = Py_MAX(chooser->tops[train], values[n]);
    }
    return DONE;
}

static Outcome choose_from(Chooser *chooser, const Routes *routes)
{
    Search *search = chooser->search;
    int64_t ideal = 0, tried = 0;
    TRY(group_by_tally(search, routes, &chooser->groups));
    for (int train = 0; train < search->trains; train++) {
        TRY(score_groups(chooser, train));
        ideal += chooser->tops[train];
    }
    if (search->trains == 1) {
        size_t n = 0;
        while (n + 1 < chooser->groups.count && chooser->values[0][n] != ideal)
            n++;
        consider(chooser, routes->items[chooser->groups.items[n].first], ideal);
        return DONE;
    }
    if (routes->count >= MANY_ROUTES) {
        release_gil(search);
        tried = chooser->tops[0] / 6;
        TRY(choose_within(chooser, tried));
    }
    return ideal - chooser->best->value > tried ? choose_within(chooser, ideal - chooser->best->value) : DONE;
}

/* If the steps run out, `best` is the best run so far. */
Outcome choose(Search *search, const Routes *routes, Run *best)
{
    Chooser chooser = {.search = search, .best = best};
    Outcome outcome = choose_from(&chooser, routes);
    free_groups(&chooser.groups);
    for (int train = 0; train < search->trains; train++)
        PyMem_RawFree(chooser.values[train]);
    return outcome;
}
