#include "native.h"

#include <math.h>
#include <time.h>

enum {
    /* Winning the GIL back from a busy thread takes milliseconds, which is far more than a call on fewer rows. */
    ROWS_WORTH_THE_GIL = 200,
    /* The spare engine saves each call its allocations and threads, but holds the scratch of the largest so far: at
       this many rows and results, some tens of megabytes. */
    MOST_ITEMS_TO_KEEP = 1 << 19
};

/* Each check for Ctrl-C waits for the GIL. */
static const double seconds_between_checks = 0.05;

PyObject *too_many_error;
static engine *spare; /* guarded by the GIL */

static double now(void) {
    struct timespec time;
    timespec_get(&time, TIME_UTC);
    return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

bool engine_may_go_on(engine *self) {
    if (fabs(now() - self->signals_checked) < seconds_between_checks)
        return true;
    if (self->parked)
        PyEval_RestoreThread(self->parked);
    bool go_on = !PyErr_Occurred() && PyErr_CheckSignals() == 0;
    self->parked = PyEval_SaveThread();
    self->signals_checked = now();
    return go_on;
}

static bool check_signals(void *self, double fraction) {
    (void)fraction;
    return engine_may_go_on(self);
}

engine *engine_create(PyObject *threads) {
    size_t count;
    if (!read_limit(threads, "threads", &count))
        return NULL;
    engine *self = PyMem_Calloc(1, sizeof *self);
    if (self) {
        self->threads = count;
        self->context = abut_context_create(
            &(abut_context_options){.threads = count ? (int)Py_MIN(count, ABUT_MAX_THREADS) : abut_available_cores(),
                                    .progress = {check_signals, self}});
        if (self->context)
            return self;
    }
    PyMem_Free(self);
    PyErr_NoMemory();
    return NULL;
}

void engine_destroy(engine *self) {
    if (!self)
        return;
    abut_pairs_free(&self->pairs);
    abut_hits_free(&self->hits);
    abut_context_destroy(self->context);
    PyMem_Free(self);
}

void engine_enter(engine *self, size_t rows) {
    self->signals_checked = now();
    if (rows >= ROWS_WORTH_THE_GIL)
        self->parked = PyEval_SaveThread();
}

bool engine_leave(engine *self, abut_status status) {
    if (self->parked)
        PyEval_RestoreThread(self->parked);
    self->parked = NULL;
    if (PyErr_Occurred()) /* raised by a signal handler */
        return false;
    if (status == ABUT_OK)
        return true;
    PyObject *lack = status == ABUT_TOO_MANY ? too_many_error : PyExc_MemoryError;
    PyErr_SetString(status == ABUT_TOO_MANY || status == ABUT_NO_MEMORY ? lack : PyExc_ValueError,
                    abut_context_error(self->context));
    return false;
}

engine *engine_borrow(PyObject *threads, size_t rows) {
    size_t count;
    if (!read_limit(threads, "threads", &count))
        return NULL;
    engine *self = spare;
    if (self && self->threads == count)
        spare = NULL;
    else
        self = engine_create(threads);
    if (self)
        engine_enter(self, rows);
    return self;
}

PyObject *engine_return(engine *self, size_t items, PyObject *result) {
    if (result && items <= MOST_ITEMS_TO_KEEP) {
        engine_destroy(spare);
        spare = self;
    } else {
        engine_destroy(self);
    }
    return result;
}

PyObject *drop_spare_engine(PyObject *module, PyObject *unused) {
    (void)module, (void)unused;
    engine_destroy(spare);
    spare = NULL;
    Py_RETURN_NONE;
}
