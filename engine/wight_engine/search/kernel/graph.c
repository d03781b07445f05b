/* The board as one corporation's trains see it: the moves from stop to stop, in packed form. */

#include "kernel.h"

typedef struct {
    Graph *graph;
    PyObject *links, *stops, *hex_of; /* of the board */
    PyObject *calls, *blocked;
    bool re_enter_hexes;
    PyObject *place_numbers, *link_numbers;
} Builder;

enum { LINKS, STOPS, ISLAND, HEX_OF, KIND, REVENUE, ID, TO, VIA, TRACK, ATTRIBUTES };

static PyObject *attribute(PyObject *object, int which)
{
    static const char *const spelled[] = {"links",   "stops", "island", "hex_of", "kind",
                                          "revenue", "id",    "to",     "via",    "track"};
    static PyObject *names[ATTRIBUTES];
    if (!names[which])
        names[which] = PyUnicode_InternFromString(spelled[which]);
    return object && names[which] ? PyObject_GetAttr(object, names[which]) : NULL;
}

static int too_big(void)
{
    PyErr_SetString(PyExc_OverflowError, "The board has more stops or links than the kernel has bits.");
    return -1;
}

/* Gives each key the next free number when it is first seen. Here and below, -1 is an error. */
static int number_of(PyObject *numbers, PyObject *key, int limit)
{
    PyObject *next = key ? PyLong_FromSsize_t(PyDict_GET_SIZE(numbers)) : NULL;
    PyObject *found = next ? PyDict_SetDefault(numbers, key, next) : NULL;
    long number = found ? PyLong_AsLong(found) : -1;
    Py_XDECREF(next);
    return number < limit ? (int)number : too_big();
}

/* Looks the stop up in the table of calls. */
static int read_call(Builder *builder, Stop *stop)
{
    PyObject *printed = PyObject_GetItem(builder->stops, stop->name);
    PyObject *kind = attribute(printed, KIND), *revenue = kind ? attribute(printed, REVENUE) : NULL;
    PyObject *key = revenue ? PyTuple_Pack(2, kind, revenue) : NULL;
    PyObject *call = key ? PyObject_GetItem(builder->calls, key) : NULL;
    unsigned long long forbidden = 0, gain = 0;
    int may_end = 0, is_read = call && PyArg_ParseTuple(call, "KKp", &forbidden, &gain, &may_end);
    stop->forbidden = forbidden, stop->gain = gain, stop->may_end = may_end;
    Py_XDECREF(printed), Py_XDECREF(kind), Py_XDECREF(revenue), Py_XDECREF(key), Py_XDECREF(call);
    return is_read ? 0 : -1;
}

/* A hex with a second stop needs a bit of its own. */
static int read_hex(Builder *builder, Stop *stop)
{
    PyObject *hex = PyObject_GetItem(builder->hex_of, stop->name), *names = attribute(hex, STOPS);
    PyObject *second = names ? PyTuple_GetItem(names, 1) : NULL;
    int result = second ? PySequence_Contains(builder->stops, second) : -1;
    if (result > 0) {
        PyObject *id = attribute(hex, ID);
        if ((result = number_of(builder->place_numbers, id, MOST_PLACES)) >= 0)
            stop->hex = BIT(result);
        Py_XDECREF(id);
    }
    Py_XDECREF(hex), Py_XDECREF(names);
    return result;
}

static int stop_number(Builder *builder, PyObject *name)
{
    Graph *graph = builder->graph;
    int number = number_of(builder->place_numbers, name, MOST_PLACES);
    if (number < 0 || graph->stop_places & BIT(number))
        return number;
    Stop *stop = &graph->stops[number];
    graph->stop_places |= BIT(number);
    stop->name = Py_NewRef(name);
    return read_call(builder, stop) < 0 || (!builder->re_enter_hexes && read_hex(builder, stop) < 0) ? -1 : number;
}

static int add_move(Builder *builder, const Stop *from, uint64_t toll, PyObject *name, PyObject *via, PyObject *track)
{
    Graph *graph = builder->graph;
    int to = stop_number(builder, name);
    Py_ssize_t crossed = to < 0 ? -1 : PyTuple_Size(via);
    if (crossed < 0)
        return -1;
    const Stop *stop = &graph->stops[to];
    uint64_t entered = !crossed && stop->hex == from->hex ? 0 : stop->hex;
    for (Py_ssize_t n = 0; n < crossed && !builder->re_enter_hexes; n++) {
        int hex = number_of(builder->place_numbers, PyTuple_GET_ITEM(via, n), MOST_PLACES);
        if (hex < 0)
            return -1;
        if (entered & BIT(hex))
            return 0;
        entered |= BIT(hex);
    }
    int link = graph->move_count < MOST_MOVES ? number_of(builder->link_numbers, track, MOST_LINKS) : too_big();
    if (link < 0)
        return -1;
    uint64_t places = BIT(to) | entered;
    graph->moves[graph->move_count++] = (Move){
        {stop->forbidden, places, {toll, 0}}, {stop->gain, places, {toll, 0}}, Py_NewRef(via), to, link, stop->may_end};
    return 0;
}

static int add_moves_from(Builder *builder, Stop *stop)
{
    int is_blocked = PySequence_Contains(builder->blocked, stop->name);
    PyObject *links = is_blocked < 0 ? NULL : PyObject_GetItem(builder->links, stop->name);
    Py_ssize_t count = links ? PyTuple_Size(links) : -1;
    int result = count < 0 ? -1 : 0;
    stop->first_move = builder->graph->move_count;
    for (Py_ssize_t n = 0; n < count && result == 0; n++) {
        PyObject *link = PyTuple_GET_ITEM(links, n), *to = attribute(link, TO);
        PyObject *via = to ? attribute(link, VIA) : NULL, *track = via ? attribute(link, TRACK) : NULL;
        if (!track || (result = PyObject_IsTrue(to)) < 0)
            result = -1;
        else if (result) /* no dead end */
            result = add_move(builder, stop, is_blocked ? BLOCKED_PASS : 0, to, via, track);
        Py_XDECREF(to), Py_XDECREF(via), Py_XDECREF(track);
    }
    stop->end_move = builder->graph->move_count;
    Py_XDECREF(links);
    return result;
}

static int spread_from(Builder *builder, PyObject *tokens)
{
    Graph *graph = builder->graph;
    if (PyList_GET_SIZE(tokens) > MOST_PLACES)
        return too_big();
    for (Py_ssize_t n = 0; n < PyList_GET_SIZE(tokens); n++)
        if ((graph->tokens[graph->token_count++] = stop_number(builder, PyList_GET_ITEM(tokens, n))) < 0)
            return -1;
    /* A stop that is met on the way gets a higher number, so this comes to it. */
    for (int stop = 0; stop < MOST_PLACES; stop++)
        if (graph->stop_places & BIT(stop) && add_moves_from(builder, &graph->stops[stop]) < 0)
            return -1;
    return 0;
}

Graph *build_graph(PyObject *board, PyObject *tokens, PyObject *calls, PyObject *blocked, bool re_enter_hexes)
{
    Graph *graph = PyMem_Malloc(sizeof(Graph) + MOST_MOVES * sizeof(Move));
    if (!graph)
        return (Graph *)PyErr_NoMemory();
    memset(graph, 0, sizeof(Graph));
    Builder builder = {.graph = graph, .calls = calls, .blocked = blocked, .re_enter_hexes = re_enter_hexes};
    PyObject *island = attribute(board, ISLAND);
    bool is_built = (builder.hex_of = attribute(island, HEX_OF)) && (builder.links = attribute(board, LINKS)) &&
                    (builder.stops = attribute(board, STOPS)) && (builder.place_numbers = PyDict_New()) &&
                    (builder.link_numbers = PyDict_New()) && spread_from(&builder, tokens) == 0;
    Py_XDECREF(island), Py_XDECREF(builder.hex_of), Py_XDECREF(builder.links), Py_XDECREF(builder.stops);
    Py_XDECREF(builder.place_numbers), Py_XDECREF(builder.link_numbers);
    if (!is_built) {
        free_graph(graph);
        return NULL;
    }
    Graph *trimmed = PyMem_Realloc(graph, sizeof(Graph) + graph->move_count * sizeof(Move));
    return trimmed ? trimmed : graph;
}

void free_graph(Graph *graph)
{
    for (int stop = 0; stop < MOST_PLACES; stop++)
        Py_XDECREF(graph->stops[stop].name);
    for (int move = 0; move < graph->move_count; move++)
        Py_DECREF(graph->moves[move].via);
    PyMem_Free(graph);
}
