/* The module `wight_engine.search._kernel`. `_kernel.pyi` describes its functions. */

#include "kernel.h"

static const char GRAPH[] = "wight_engine.search._kernel.Graph";

static void drop_graph(PyObject *capsule)
{
    free_graph(PyCapsule_GetPointer(capsule, GRAPH));
}

static PyObject *kernel_graph(PyObject *Py_UNUSED(module), PyObject *arguments)
{
    Map map;
    PyObject *tokens;
    if (!PyArg_ParseTuple(arguments, "O!O!O!y#Kp", &PyTuple_Type, &map.places, &PyList_Type, &map.stops, &PyList_Type,
                          &tokens, &map.calls, &map.calls_size, &map.blocked, &map.re_enter_hexes))
        return NULL;
    if (!PyList_GET_SIZE(tokens))
        return PyErr_Format(PyExc_ValueError, "A graph needs a home token.");
    Graph *graph = build_graph(&map, tokens);
    PyObject *capsule = graph ? PyCapsule_New(graph, GRAPH, drop_graph) : NULL;
    if (graph && !capsule)
        free_graph(graph);
    return capsule;
}

static PyObject *answer(const Search *search, const Run *run, bool exact)
{
    PyObject *found = PyList_New(0);
    for (int train = 0; found && train < search->trains; train++) {
        Route route = run->routes[train];
        if (!route.places)
            continue;
        PyObject *entry = Py_BuildValue("iNi", train, path_of(search, route), (int)(route.counters & TALLY));
        if (!entry || PyList_Append(found, entry) < 0)
            Py_CLEAR(found);
        Py_XDECREF(entry);
    }
    return Py_BuildValue("NO", found, exact ? Py_True : Py_False);
}

static PyObject *kernel_find(PyObject *Py_UNUSED(module), PyObject *arguments)
{
    PyObject *capsule, *tables;
    long long steps;
    if (!PyArg_ParseTuple(arguments, "OO!L", &capsule, &PyTuple_Type, &tables, &steps))
        return NULL;
    if (!PyTuple_GET_SIZE(tables) || steps < 0)
        return PyErr_Format(PyExc_ValueError, "A search needs a train, and 0 steps or more.");
    if (PyTuple_GET_SIZE(tables) > MOST_TRAINS)
        return PyErr_Format(PyExc_OverflowError, "The kernel routes %d trains at most.", MOST_TRAINS);
    const Graph *graph = PyCapsule_GetPointer(capsule, GRAPH);
    if (!graph)
        return NULL;
    Search search;
    begin_search(&search, graph, (int)PyTuple_GET_SIZE(tables));
    for (int train = 0; train < search.trains; train++)
        if (!read_table(PyTuple_GET_ITEM(tables, train), &search.tables[train]))
            return NULL;
    Run run = {0};
    Outcome outcome = best_routes(&search, steps, &run);
    hold_gil(&search);
    return outcome == FAILED ? NULL : answer(&search, &run, outcome == DONE);
}

static PyMethodDef functions[] = {
    {"graph", kernel_graph, METH_VARARGS, NULL},
    {"find", kernel_find, METH_VARARGS, NULL},
    {NULL, NULL, 0, NULL},
};

static PyModuleDef definition = {PyModuleDef_HEAD_INIT, .m_name = "_kernel", .m_size = -1, .m_methods = functions};

PyMODINIT_FUNC PyInit__kernel(void)
{
    PyObject *module = PyModule_Create(&definition);
    if (module && PyModule_AddIntConstant(module, "SOURCE_DIGEST", SOURCE_DIGEST) < 0)
        Py_CLEAR(module);
    return module;
}
