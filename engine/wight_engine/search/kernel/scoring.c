/* What a route is worth to a goal. The figures are all in a train's `Scores`, which prices each shape once. */

#include "kernel.h"

static bool read_number(PyObject *number, int64_t *value)
{
    *value = number ? PyLong_AsLongLong(number) : -1;
    Py_XDECREF(number);
    return *value != -1 || !PyErr_Occurred();
}

/* From a tuple of the `Scores`, its `shapes`, its `rate` and its `limits`, which must outlive the table. */
bool read_table(PyObject *row, Table *table)
{
    long long rate, limits;
    if (!PyArg_ParseTuple(row, "OO!LL", &table->scores, &PyDict_Type, &table->shapes, &rate, &limits))
        return false;
    table->rate = rate, table->limits = (uint64_t)limits;
    return true;
}

/* It takes the GIL and keeps it, so callers score many routes in a row. */
Outcome score(Search *search, const Table *table, uint64_t counters, int64_t *value)
{
    hold_gil(search);
    PyObject *shape = PyLong_FromLong(counters & SHAPE);
    if (!shape)
        return FAILED;
    PyObject *price = Py_XNewRef(PyDict_GetItem(table->shapes, shape));
    bool is_read = read_number(price ? price : PyObject_CallMethod(table->scores, "learn", "O", shape), value);
    Py_DECREF(shape);
    *value += (int64_t)((counters & TALLY) >> FIRST_UNIT) * table->rate;
    return is_read ? DONE : FAILED;
}
