/* The budget of steps, and what else a search must mind: the GIL, signals and memory. */

#include "kernel.h"

/* Most searches end within microseconds, and to win the GIL back could take far longer than that. */
enum { STEPS_WITH_THE_GIL = 2000, STEPS_BETWEEN_SIGNALS = 1 << 23 };

static void pause_after(Search *search, int64_t steps)
{
    search->next_pause = Py_MAX(search->steps_left - steps, 0);
}

void set_budget(Search *search, int64_t steps)
{
    search->steps_left = steps;
    pause_after(search, STEPS_WITH_THE_GIL);
}

Outcome pause_search(Search *search)
{
    if (search->steps_left < 0)
        return OUT_OF_STEPS;
    hold_gil(search);
    if (PyErr_CheckSignals() < 0)
        return FAILED;
    release_gil(search);
    return DONE;
}

void hold_gil(Search *search)
{
    if (search->released)
        PyEval_RestoreThread(search->released);
    search->released = NULL;
    pause_after(search, STEPS_WITH_THE_GIL);
}

void release_gil(Search *search)
{
    if (!search->released)
        search->released = PyEval_SaveThread();
    pause_after(search, STEPS_BETWEEN_SIGNALS);
}

void *resized(Search *search, void *items, size_t count, size_t size)
{
    void *moved = count <= PY_SSIZE_T_MAX / size ? PyMem_RawRealloc(items, count * size) : NULL;
    if (!moved) {
        PyMem_RawFree(items);
        hold_gil(search);
        PyErr_NoMemory();
    }
    return moved;
}
