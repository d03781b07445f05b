/* What a route is worth to a goal. The figures are all in a train's `Scores`, which prices each shape once. */

#include "kernel.h"

enum { CAPS = 2 << FIRST_POOR_TOWN }; /* two for each number of cities */

/* The row must outlive the table. */
bool read_table(PyObject *row, Table *table)
{
    long long rate, limits;
    const char *caps;
    Py_ssize_t size;
    if (!PyArg_ParseTuple(row, "OO!LLy#", &table->scores, &PyDict_Type, &table->shapes, &rate, &limits, &caps, &size))
        return false;
    if (size != CAPS)
        return PyErr_Format(PyExc_ValueError, "A table needs %d caps.", CAPS);
    table->rate = rate, table->limits = (uint64_t)limits, table->caps = (const uint8_t *)caps;
    memset(table->recent, 0, sizeof table->recent);
    return true;
}

static int field(uint64_t counters, int first_bit, int end_bit)
{
    return (int)((counters & (BIT(end_bit) - 1)) >> first_bit);
}

/* The route's shape, less the stops that cannot change its score. */
static int32_t capped_shape(const Table *table, uint64_t counters)
{
    int cities = field(counters, 0, FIRST_POOR_TOWN);
    int most_towns = table->caps[2 * cities], most_stops = table->caps[2 * cities + 1];
    int rich = Py_MIN(field(counters, FIRST_RICH_TOWN, FIRST_HALT), most_towns);
    int poor = Py_MIN(field(counters, FIRST_POOR_TOWN, FIRST_RICH_TOWN), most_towns - rich);
    int halts = Py_MIN(field(counters, FIRST_HALT, FIRST_UNIT), Py_MAX(most_stops - rich - poor, 0));
    return cities | poor << FIRST_POOR_TOWN | rich << FIRST_RICH_TOWN | halts << FIRST_HALT;
}

/* It takes the GIL and keeps it, as one shape that is new is seldom the last. */
static Outcome look_up(Search *search, const Table *table, int32_t shape, int32_t *value)
{
    hold_gil(search);
    PyObject *key = PyLong_FromLong(shape);
    PyObject *price = key ? Py_XNewRef(PyDict_GetItem(table->shapes, key)) : NULL;
    if (key && !price)
        price = PyObject_CallMethod(table->scores, "learn", "O", key);
    *value = price ? (int32_t)PyLong_AsLong(price) : -1;
    Py_XDECREF(key), Py_XDECREF(price);
    return *value == -1 && PyErr_Occurred() ? FAILED : DONE;
}

Outcome score(Search *search, Table *table, uint64_t counters, int64_t *value)
{
    int32_t shape = capped_shape(table, counters);
    uint32_t at = hashed((uint32_t)shape, RECENT_BITS);
    if (table->recent[at].shape != shape) { /* never 0: every route has a city */
        TRY(look_up(search, table, shape, &table->recent[at].value));
        table->recent[at].shape = shape;
    }
    *value = table->recent[at].value + (int64_t)((counters & TALLY) >> FIRST_UNIT) * table->rate;
    return DONE;
}
