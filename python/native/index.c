/* An index lives in a capsule. Each query borrows an engine of its own, so threads may share it. */
#include "native.h"

static const char capsule_name[] = "abut.index";

static void destroy_index(PyObject *capsule) {
    abut_index_destroy(PyCapsule_GetPointer(capsule, capsule_name));
}

static int read_index(PyObject *capsule, void *address) {
    const abut_index **index = address;
    *index = PyCapsule_GetPointer(capsule, capsule_name);
    return *index != NULL;
}

static PyObject *index_create(PyObject *Py_UNUSED(module), PyObject *arguments) {
    held_set items = {0};
    PyObject *threads, *capsule = NULL;
    bool parsed = PyArg_ParseTuple(arguments, "O&O", hold_set, &items, &threads);
    engine *self = parsed ? engine_borrow(threads, items.set.count) : NULL;
    if (self) {
        abut_index *index;
        if (engine_leave(self, abut_index_create(self->context, &items.set, &index)))
            capsule = PyCapsule_New(index, capsule_name, destroy_index);
        if (!capsule)
            abut_index_destroy(index);
        engine_return(self, items.set.count, capsule);
    }
    release_set(&items);
    return capsule;
}

static PyObject *index_rows(PyObject *Py_UNUSED(module), PyObject *arguments) {
    const abut_index *index;
    if (!PyArg_ParseTuple(arguments, "O&", read_index, &index))
        return NULL;
    const abut_set *set = abut_index_set(index);
    size_t width = set->shape == ABUT_BOXES ? 2 * set->dimensions : set->dimensions + (set->shape == ABUT_SPHERES);
    return copy_items(set->data, set->count * width, set->type == ABUT_F32 || set->type == ABUT_I32 ? 4 : 8);
}

/* What the three kinds of query share. Each takes the tuple (index, queries, threads, max_pairs) first. */
typedef struct query_call {
    const abut_index *index;
    held_set queries;
    PyObject *threads;
    size_t max_pairs;
    engine *engine;
} query_call;

static int read_call(PyObject *tuple, void *address) {
    query_call *call = address;
    PyObject *limit;
    return PyArg_ParseTuple(tuple, "O&O&OO", read_index, &call->index, hold_set, &call->queries, &call->threads,
                            &limit) &&
           read_limit(limit, "max_pairs", &call->max_pairs);
}

static bool begin(query_call *call) {
    call->engine = engine_borrow(call->threads, call->queries.set.count);
    return call->engine != NULL;
}

static PyObject *end(query_call *call, abut_status status, PyObject *(*take)(engine *)) {
    engine *self = call->engine;
    bool done = engine_leave(self, status);
    size_t items = call->queries.set.count + self->pairs.count + self->hits.count;
    return engine_return(self, items, done ? take(self) : NULL);
}

static PyObject *index_query(PyObject *Py_UNUSED(module), PyObject *arguments) {
    query_call call = {0};
    double within;
    int strict;
    PyObject *result = NULL;
    if (PyArg_ParseTuple(arguments, "O&dp", read_call, &call, &within, &strict) && begin(&call)) {
        abut_query query = {.shapes = &call.queries.set,
                            .within = within,
                            .strict = strict,
                            .sorted = true,
                            .max_pairs = call.max_pairs};
        result =
            end(&call, abut_index_query(call.engine->context, call.index, &query, &call.engine->pairs), take_pairs);
    }
    release_set(&call.queries);
    return result;
}

static PyObject *index_nearest(PyObject *Py_UNUSED(module), PyObject *arguments) {
    query_call call = {0};
    abut_nearest nearest = {.shapes = &call.queries.set};
    PyObject *k, *result = NULL;
    if (PyArg_ParseTuple(arguments, "O&Od", read_call, &call, &k, &nearest.max_distance) &&
        read_limit(k, "k", &nearest.k) && begin(&call)) {
        nearest.max_pairs = call.max_pairs;
        result =
            end(&call, abut_index_nearest(call.engine->context, call.index, &nearest, &call.engine->hits), take_hits);
    }
    release_set(&call.queries);
    return result;
}

/* Rays come as boxes do: two vectors to a row. */
static PyObject *index_cast(PyObject *Py_UNUSED(module), PyObject *arguments) {
    query_call call = {0};
    const abut_set *rows = &call.queries.set;
    int segments, all;
    PyObject *result = NULL;
    bool parsed = PyArg_ParseTuple(arguments, "O&pp", read_call, &call, &segments, &all);
    int dimensions = parsed ? abut_index_set(call.index)->dimensions : 0;
    if (parsed && (rows->shape != ABUT_BOXES || rows->dimensions != dimensions)) {
        PyErr_Format(PyExc_ValueError, "the rays have %d dimensions, and the index %d", rows->dimensions, dimensions);
    } else if (parsed && begin(&call)) {
        abut_rays rays = {.data = rows->data,
                          .count = rows->count,
                          .type = rows->type,
                          .stride = rows->stride,
                          .groups = rows->groups,
                          .segments = segments,
                          .all = all,
                          .max_pairs = call.max_pairs};
        result = end(&call, abut_index_cast(call.engine->context, call.index, &rays, &call.engine->hits), take_hits);
    }
    release_set(&call.queries);
    return result;
}

PyMethodDef index_functions[] = {
    {"index_create", index_create, METH_VARARGS, NULL}, {"index_rows", index_rows, METH_VARARGS, NULL},
    {"index_query", index_query, METH_VARARGS, NULL},   {"index_nearest", index_nearest, METH_VARARGS, NULL},
    {"index_cast", index_cast, METH_VARARGS, NULL},     {0}};
