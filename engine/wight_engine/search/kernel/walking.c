/* One search's way over a graph: the rest of what `graph.py` does. */

#include "kernel.h"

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

static int append_arm(const Search *search, Route *route, int origin, PyObject *path)
{
    for (const Move *move = take_move(search, route, origin); move; move = take_move(search, route, move->to)) {
        for (Py_ssize_t n = 0; n < PyTuple_GET_SIZE(move->via); n++)
            if (PyList_Append(path, PyTuple_GET_ITEM(move->via, n)) < 0)
                return -1;
        if (PyList_Append(path, search->graph->stops[move->to].name) < 0)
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
                 PyList_Append(path, search->graph->stops[*origin].name) < 0 ||
                 append_arm(search, &route, *origin, path) < 0 || PyList_Reverse(path) < 0))
        Py_CLEAR(path);
    return path;
}
