/* One search's way over a graph: the rest of what `graph.py` does. */

#include "kernel.h"

/* The tables are yet to be read. A search is far too big to be zeroed whole: that would take longer than most do. */
void begin_search(Search *search, const Graph *graph, int trains)
{
    search->graph = graph, search->trains = trains;
    search->reached = 0, search->links_met = 0;
    memset(search->bit_of_link, 0, sizeof search->bit_of_link);
    search->steps_left = search->next_pause = 0;
    search->released = NULL;
}

/* Afterwards the stop's moves are in `search->moves`, with the bits of their links. */
const Stop *reach(Search *search, int number)
{
    const Stop *stop = &search->graph->stops[number];
    if (search->reached & BIT(number))
        return stop;
    search->reached |= BIT(number);
    for (int n = stop->first_move; n < stop->end_move; n++) {
        Move *move = &search->moves[n];
        *move = search->graph->moves[n];
        if (!search->bit_of_link[move->link])
            search->bit_of_link[move->link] = (uint8_t)++search->links_met;
        int bit = search->bit_of_link[move->link];
        move->gain.track[bit / 64] |= BIT(bit % 64);
    }
    return stop;
}

/* The route of this stop alone. */
Route start_at(const Search *search, int token, const Table *table)
{
    const Stop *stop = &search->graph->stops[token];
    return (Route){table->limits + stop->gain, BIT(token) | stop->hex, {0, 0}};
}

/* The first move out of a stop that the route makes, which is then taken off the route. NULL if there is none. */
static const Move *take_move(const Search *search, Route *route, int from)
{
    const Stop *stop = &search->graph->stops[from];
    for (int n = stop->first_move; n < stop->end_move; n++) {
        const Move *move = &search->graph->moves[n];
        int bit = search->bit_of_link[move->link];
        if (bit && route->track[bit / 64] & BIT(bit % 64)) {
            route->track[bit / 64] ^= BIT(bit % 64);
            return move;
        }
    }
    return NULL;
}

static int append_place(const Search *search, int place, PyObject *path)
{
    PyObject *name = PyTuple_GetItem(search->graph->places, place);
    return name ? PyList_Append(path, name) : -1;
}

static int append_arm(const Search *search, Route *route, int origin, PyObject *path)
{
    for (const Move *move = take_move(search, route, origin); move; move = take_move(search, route, move->to)) {
        for (int n = 1; n <= move->via[0]; n++)
            if (append_place(search, move->via[n], path) < 0)
                return -1;
        if (append_place(search, search->graph->stops[move->to].place, path) < 0)
            return -1;
    }
    return 0;
}

/* The stops and hexes of a route, in order: its second arm backwards, its origin, and its first arm. */
PyObject *path_of(const Search *search, Route route)
{
    const int *origin = search->graph->tokens;
    while (!(route.places & BIT(*origin)))
        origin++;
    PyObject *path = PyList_New(0);
    if (path && (append_arm(search, &route, *origin, path) < 0 || PyList_Reverse(path) < 0 ||
                 append_place(search, search->graph->stops[*origin].place, path) < 0 ||
                 append_arm(search, &route, *origin, path) < 0 || PyList_Reverse(path) < 0))
        Py_CLEAR(path);
    return path;
}
