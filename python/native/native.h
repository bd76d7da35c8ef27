/* abut._native passes buffers to the library and back. The Python beside it converts what users give. */
#ifndef NATIVE_H
#define NATIVE_H

#ifndef Py_LIMITED_API
#define Py_LIMITED_API 0x030B0000
#endif
#define PY_SSIZE_T_CLEAN
#include <Python.h>

#include <abut/abut.h>

/* ---- engine.c: running a library call ---- */

/* A context that answers Ctrl-C, and serves one call at a time. */
typedef struct engine {
    abut_context *context;
    size_t threads;        /* as asked for; 0 = all cores */
    PyThreadState *parked; /* while the GIL is released */
    double signals_checked;
    abut_pairs pairs; /* results, kept for reuse while they are small */
    abut_hits hits;
} engine;

/* Functions that return a pointer or a bool give NULL or false with an exception set. */
engine *engine_create(PyObject *threads);
void engine_destroy(engine *self);

/* Releases the GIL, unless there are too few rows for that to pay. */
void engine_enter(engine *self, size_t rows);
/* False after Ctrl-C. It leaves the GIL released, also in a call on few rows that has turned out long. */
bool engine_may_go_on(engine *self);
/* Takes the GIL back, and turns a failure into an exception. */
bool engine_leave(engine *self, abut_status status);

/* engine_enter on the spare engine, or on a new one if another call has it. */
engine *engine_borrow(PyObject *threads, size_t rows);
/* Keeps it as the spare, unless the call failed or was large. `items` counts rows and results. Returns `result`. */
PyObject *engine_return(engine *self, size_t items, PyObject *result);
PyObject *drop_spare_engine(PyObject *module, PyObject *unused);

extern PyObject *too_many_error;

/* ---- buffers.c: arguments and results ---- */

/* Start it zeroed, and release it whether or not reading it succeeded. */
typedef struct held_set {
    abut_set set;
    Py_buffer rows, groups;
} held_set;

/* An "O&" converter from the tuple (rows, type, shape, groups). None leaves it zeroed. */
int hold_set(PyObject *tuple, void *held);
void release_set(held_set *held);

/* None gives 0, which is the library's default. Anything else must be 1 or more. */
bool read_limit(PyObject *value, const char *name, size_t *limit);
bool has_items(const Py_buffer *buffer, size_t count, size_t size);

PyObject *copy_items(const void *items, size_t count, size_t size);
/* The engine's result as a buffer. A large one changes owner without a copy. */
PyObject *take_pairs(engine *self);
PyObject *take_hits(engine *self);
bool create_result_type(void);

/* ---- The functions, as _native.pyi declares them ---- */

extern PyMethodDef pairs_functions[], index_functions[], world_functions[];

#endif
