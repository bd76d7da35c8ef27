/* The calls that keep nothing: pairs, their measures, and lengths. */
#include "native.h"

#include <string.h>

typedef struct search_call {
    held_set a, b;
    abut_search search;
} search_call;

/* Returns how many rows the search has. */
static size_t point_at_sets(search_call *call) {
    call->search.a = &call->a.set;
    call->search.b = call->b.rows.obj ? &call->b.set : NULL;
    return call->a.set.count + call->b.set.count;
}

static PyObject *finish(search_call *call, PyObject *result) {
    release_set(&call->a);
    release_set(&call->b);
    return result;
}

static PyObject *find_pairs(PyObject *Py_UNUSED(module), PyObject *arguments) {
    search_call call = {.search.sorted = true};
    PyObject *threads, *limit;
    int strict;
    size_t max_pairs;
    if (!PyArg_ParseTuple(arguments, "O&O&ddpOO", hold_set, &call.a, hold_set, &call.b, &call.search.within,
                          &call.search.min_iou, &strict, &threads, &limit) ||
        !read_limit(limit, "max_pairs", &max_pairs))
        return finish(&call, NULL);
    call.search.strict = strict;
    call.search.max_pairs = max_pairs;
    size_t rows = point_at_sets(&call);
    engine *self = engine_borrow(threads, rows);
    if (!self)
        return finish(&call, NULL);
    bool done = engine_leave(self, abut_find_pairs(self->context, &call.search, &self->pairs));
    size_t items = rows + self->pairs.count;
    return finish(&call, engine_return(self, items, done ? take_pairs(self) : NULL));
}

static PyObject *count_pairs(PyObject *Py_UNUSED(module), PyObject *arguments) {
    search_call call = {0};
    PyObject *threads;
    int strict;
    if (!PyArg_ParseTuple(arguments, "O&O&ddpO", hold_set, &call.a, hold_set, &call.b, &call.search.within,
                          &call.search.min_iou, &strict, &threads))
        return finish(&call, NULL);
    call.search.strict = strict;
    size_t rows = point_at_sets(&call);
    engine *self = engine_borrow(threads, rows);
    if (!self)
        return finish(&call, NULL);
    uint64_t count;
    bool done = engine_leave(self, abut_count_pairs(self->context, &call.search, &count));
    return finish(&call, engine_return(self, rows, done ? PyLong_FromUnsignedLongLong(count) : NULL));
}

static PyObject *run_measure(search_call *call, const char *name, const Py_buffer *pairs, const Py_buffer *values) {
    size_t count = values->len / sizeof(double);
    point_at_sets(call);
    engine *self = has_items(pairs, count, sizeof(abut_pair)) ? engine_borrow(Py_None, count) : NULL;
    if (!self)
        return NULL;
    abut_measures measures = {.overlap = strcmp(name, "overlap") == 0 ? values->buf : NULL,
                              .iou = strcmp(name, "iou") == 0 ? values->buf : NULL,
                              .distance = strcmp(name, "distance") == 0 ? values->buf : NULL};
    bool done = engine_leave(self, abut_measure_pairs(self->context, &call->search, pairs->buf, count, &measures));
    return engine_return(self, 0, done ? Py_NewRef(Py_None) : NULL);
}

static PyObject *measure(PyObject *Py_UNUSED(module), PyObject *arguments) {
    search_call call = {0};
    const char *name;
    Py_buffer pairs, values;
    if (!PyArg_ParseTuple(arguments, "sO&O&y*w*", &name, hold_set, &call.a, hold_set, &call.b, &pairs, &values))
        return finish(&call, NULL);
    PyObject *result = run_measure(&call, name, &pairs, &values);
    PyBuffer_Release(&pairs);
    PyBuffer_Release(&values);
    return finish(&call, result);
}

/* The size of a number tells its type: int16, float32 or float64. */
static PyObject *run_lengths(int form, const Py_buffer *vectors, const Py_buffer *out) {
    size_t size = out->itemsize == 2 || out->itemsize == 4 ? out->itemsize : 8, count = out->len / size;
    engine *self = has_items(vectors, count, 2 * size) ? engine_borrow(Py_None, count) : NULL;
    if (!self)
        return NULL;
    abut_status status;
    if (size == 2)
        status = abut_lengths_i16(self->context, form, vectors->buf, count, out->buf);
    else if (size == 4)
        status = abut_lengths(self->context, form, vectors->buf, count, out->buf);
    else
        status = abut_lengths_f64(self->context, form, vectors->buf, count, out->buf);
    return engine_return(self, 0, engine_leave(self, status) ? Py_NewRef(Py_None) : NULL);
}

static PyObject *lengths(PyObject *Py_UNUSED(module), PyObject *arguments) {
    int form;
    Py_buffer vectors, out;
    if (!PyArg_ParseTuple(arguments, "iy*w*", &form, &vectors, &out))
        return NULL;
    PyObject *result = run_lengths(form, &vectors, &out);
    PyBuffer_Release(&vectors);
    PyBuffer_Release(&out);
    return result;
}

PyMethodDef pairs_functions[] = {{"find_pairs", find_pairs, METH_VARARGS, NULL},
                                 {"count_pairs", count_pairs, METH_VARARGS, NULL},
                                 {"measure", measure, METH_VARARGS, NULL},
                                 {"lengths", lengths, METH_VARARGS, NULL},
                                 {0}};
