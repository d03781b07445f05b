/* The board as one corporation's trains see it: the moves from stop to stop, in packed form. */

#include "kernel.h"

/* `_kernel.pyi` describes a stop's code. */
enum { KIND, HEX, FIRST_LINK };
enum { TO, KEY_HIGH, KEY_LOW, CROSSED, FIRST_CROSSED };
enum { KEYS = 512 };

/* Gives each key the next free number when it is first seen. */
typedef struct {
    uint8_t one_more[KEYS]; /* than its number */
    int count;
} Numbers;

typedef struct {
    Graph *graph;
    const Map *map;
    Numbers places, links;
} Builder;

/* Here and below, -1 is an error. */
static int fail(PyObject *kind, const char *why)
{
    PyErr_SetString(kind, why);
    return -1;
}

static int too_big(void)
{
    return fail(PyExc_OverflowError, "The board has more stops or links than the kernel has bits.");
}

static int garbled(void)
{
    return fail(PyExc_ValueError, "A stop's code cannot be read.");
}

static int number_of(Numbers *numbers, long key, int limit)
{
    if (key < 0 || key >= KEYS)
        return garbled();
    if (!numbers->one_more[key]) {
        if (numbers->count == limit)
            return too_big();
        numbers->one_more[key] = (uint8_t)++numbers->count;
    }
    return numbers->one_more[key] - 1;
}

static int place_number(Builder *builder, long place)
{
    return place < PyTuple_GET_SIZE(builder->map->places) ? number_of(&builder->places, place, MOST_PLACES) : garbled();
}

static int stop_number(Builder *builder, long place)
{
    const Map *map = builder->map;
    Graph *graph = builder->graph;
    int number = place_number(builder, place);
    if (number < 0 || graph->stop_places & BIT(number))
        return number;
    if (place >= 64)
        return too_big();
    PyObject *code = place < PyList_GET_SIZE(map->stops) ? PyList_GET_ITEM(map->stops, place) : Py_None;
    if (!PyBytes_Check(code) || PyBytes_GET_SIZE(code) < FIRST_LINK)
        return garbled();
    const uint8_t *bytes = (const uint8_t *)PyBytes_AS_STRING(code);
    uint64_t call[3];
    if ((Py_ssize_t)((bytes[KIND] + 1) * sizeof call) > map->calls_size)
        return garbled();
    memcpy(call, map->calls + bytes[KIND] * sizeof call, sizeof call);
    Stop *stop = &graph->stops[number];
    *stop = (Stop){.code = Py_NewRef(code), .place = (int)place};
    stop->forbidden = call[0], stop->gain = call[1], stop->may_end = call[2];
    graph->stop_places |= BIT(number);
    if (bytes[HEX] && !map->re_enter_hexes) {
        int hex = place_number(builder, bytes[HEX]);
        if (hex < 0)
            return -1;
        stop->hex = BIT(hex);
    }
    return number;
}

static int add_move(Builder *builder, const Stop *from, uint64_t toll, const uint8_t *link)
{
    Graph *graph = builder->graph;
    int to = stop_number(builder, link[TO]);
    if (to < 0)
        return -1;
    const Stop *stop = &graph->stops[to];
    uint64_t entered = !link[CROSSED] && stop->hex == from->hex ? 0 : stop->hex;
    for (int n = 0; n < link[CROSSED] && !builder->map->re_enter_hexes; n++) {
        int hex = place_number(builder, link[FIRST_CROSSED + n]);
        if (hex < 0)
            return -1;
        if (entered & BIT(hex))
            return 0;
        entered |= BIT(hex);
    }
    long key = link[KEY_HIGH] << 8 | link[KEY_LOW];
    int number = graph->move_count < MOST_MOVES ? number_of(&builder->links, key, MOST_LINKS) : too_big();
    if (number < 0)
        return -1;
    uint64_t places = BIT(to) | entered;
    Route forbidden = {stop->forbidden, places, {toll, 0}}, gain = {stop->gain, places, {toll, 0}};
    graph->moves[graph->move_count++] = (Move){forbidden, gain, link + CROSSED, to, number, stop->may_end};
    return 0;
}

static int add_moves_from(Builder *builder, Stop *stop)
{
    const uint8_t *code = (const uint8_t *)PyBytes_AS_STRING(stop->code), *end = code + PyBytes_GET_SIZE(stop->code);
    uint64_t toll = builder->map->blocked & BIT(stop->place) ? BLOCKED_PASS : 0;
    stop->first_move = builder->graph->move_count;
    for (const uint8_t *link = code + FIRST_LINK; link < end; link += FIRST_CROSSED + link[CROSSED]) {
        if (end - link < FIRST_CROSSED || end - link < FIRST_CROSSED + link[CROSSED])
            return garbled();
        if (add_move(builder, stop, toll, link) < 0)
            return -1;
    }
    stop->end_move = builder->graph->move_count;
    return 0;
}

static int spread_from(Builder *builder, PyObject *tokens)
{
    Graph *graph = builder->graph;
    if (PyList_GET_SIZE(tokens) > MOST_PLACES)
        return too_big();
    for (Py_ssize_t n = 0; n < PyList_GET_SIZE(tokens); n++) {
        long place = PyLong_AsLong(PyList_GET_ITEM(tokens, n));
        if (PyErr_Occurred() || (graph->tokens[graph->token_count++] = stop_number(builder, place)) < 0)
            return -1;
    }
    /* A stop that is met on the way gets a higher number, so this comes to it. */
    for (int stop = 0; stop < builder->places.count; stop++)
        if (graph->stop_places & BIT(stop) && add_moves_from(builder, &graph->stops[stop]) < 0)
            return -1;
    return 0;
}

Graph *build_graph(const Map *map, PyObject *tokens)
{
    Graph *graph = PyMem_Malloc(sizeof(Graph) + MOST_MOVES * sizeof(Move));
    if (!graph)
        return (Graph *)PyErr_NoMemory();
    graph->places = Py_NewRef(map->places);
    graph->stop_places = 0, graph->token_count = graph->move_count = 0;
    Builder builder = {.graph = graph, .map = map};
    if (spread_from(&builder, tokens) < 0) {
        free_graph(graph);
        return NULL;
    }
    Graph *trimmed = PyMem_Realloc(graph, sizeof(Graph) + graph->move_count * sizeof(Move));
    return trimmed ? trimmed : graph;
}

void free_graph(Graph *graph)
{
    for (uint64_t stops = graph->stop_places; stops; stops &= stops - 1)
        Py_DECREF(graph->stops[__builtin_ctzll(stops)].code);
    Py_DECREF(graph->places);
    PyMem_Free(graph);
}
