#include "native.h"

/* A result under this many bytes is copied to an array of just its size, and its memory serves the next call. */
enum { SMALL_RESULT = 1 << 16 };

static bool refuse_layout(void) {
    PyErr_SetString(PyExc_ValueError, "an array does not have the layout that the library needs");
    return false;
}

bool has_items(const Py_buffer *buffer, size_t count, size_t size) {
    return (size_t)buffer->len == count * size || refuse_layout();
}

static bool describe_rows(const Py_buffer *rows, abut_set *set) {
    Py_ssize_t size = set->type == ABUT_F32 || set->type == ABUT_I32 ? 4 : 8;
    if (rows->ndim != 2 || rows->itemsize != size)
        return refuse_layout();
    Py_ssize_t count = rows->shape[0], width = rows->shape[1];
    if ((count > 0 && width > 1 && rows->strides[1] != size) || (count > 1 && rows->strides[0] < width * size))
        return refuse_layout();
    Py_ssize_t dimensions = set->shape == ABUT_BOXES ? width / 2 : width - (set->shape == ABUT_SPHERES);
    set->data = rows->buf;
    set->count = count;
    set->dimensions = (int)Py_MIN(dimensions, INT_MAX);
    set->stride = count > 1 ? rows->strides[0] : 0;
    return true;
}

int hold_set(PyObject *tuple, void *held) {
    held_set *self = held;
    PyObject *rows, *groups;
    int type, shape;
    if (tuple == Py_None)
        return true;
    if (!PyArg_ParseTuple(tuple, "OiiO", &rows, &type, &shape, &groups))
        return false;
    self->set.type = type;
    self->set.shape = shape;
    if (PyObject_GetBuffer(rows, &self->rows, PyBUF_STRIDES) < 0 || !describe_rows(&self->rows, &self->set))
        return false;
    if (groups == Py_None)
        return true;
    if (PyObject_GetBuffer(groups, &self->groups, PyBUF_SIMPLE) < 0)
        return false;
    self->set.groups = self->groups.buf;
    return has_items(&self->groups, self->set.count, sizeof *self->set.groups);
}

void release_set(held_set *held) {
    PyBuffer_Release(&held->rows);
    PyBuffer_Release(&held->groups);
}

bool read_limit(PyObject *value, const char *name, size_t *limit) {
    *limit = 0;
    if (value == Py_None)
        return true;
    if (!PyIndex_Check(value)) {
        PyErr_Format(PyExc_TypeError, "%s is %R; expected a whole number", name, value);
        return false;
    }
    Py_ssize_t number = PyNumber_AsSsize_t(value, NULL);
    if (number < 1 && !PyErr_Occurred())
        PyErr_Format(PyExc_ValueError, "%s is %R; expected 1 or more", name, value);
    *limit = number;
    return number >= 1;
}

PyObject *copy_items(const void *items, size_t count, size_t size) {
    return PyByteArray_FromStringAndSize(items, (Py_ssize_t)(count * size));
}

/* Owns the library's memory for as long as an array looks at it. One of the two is in use. */
typedef struct result {
    PyObject base;
    abut_pairs pairs;
    abut_hits hits;
} result;

static PyTypeObject *result_type;

static int view_result(PyObject *object, Py_buffer *view, int flags) {
    result *self = (result *)object;
    void *items = self->pairs.items ? (void *)self->pairs.items : (void *)self->hits.items;
    size_t bytes = self->pairs.count * sizeof(abut_pair) + self->hits.count * sizeof(abut_hit);
    return PyBuffer_FillInfo(view, object, items, (Py_ssize_t)bytes, false, flags);
}

static void free_result(PyObject *object) {
    result *self = (result *)object;
    abut_pairs_free(&self->pairs);
    abut_hits_free(&self->hits);
    PyObject_Free(self);
    Py_DECREF((PyObject *)result_type);
}

bool create_result_type(void) {
    /* Python's slots hold functions as void pointers, which ISO C leaves to the platform. */
    PyType_Slot slots[] = {{Py_bf_getbuffer, __extension__(void *) view_result},
                           {Py_tp_dealloc, __extension__(void *) free_result},
                           {0, NULL}};
    PyType_Spec spec = {"abut._native.Result", sizeof(result), 0,
                        Py_TPFLAGS_DEFAULT | Py_TPFLAGS_DISALLOW_INSTANTIATION, slots};
    result_type = (PyTypeObject *)PyType_FromSpec(&spec);
    return result_type != NULL;
}

PyObject *take_pairs(engine *self) {
    if (self->pairs.count * sizeof(abut_pair) < SMALL_RESULT)
        return copy_items(self->pairs.items, self->pairs.count, sizeof(abut_pair));
    result *owner = (result *)PyType_GenericAlloc(result_type, 0);
    if (owner) {
        owner->pairs = self->pairs;
        self->pairs = (abut_pairs){0};
    }
    return (PyObject *)owner;
}

PyObject *take_hits(engine *self) {
    if (self->hits.count * sizeof(abut_hit) < SMALL_RESULT)
        return copy_items(self->hits.items, self->hits.count, sizeof(abut_hit));
    result *owner = (result *)PyType_GenericAlloc(result_type, 0);
    if (owner) {
        owner->hits = self->hits;
        self->hits = (abut_hits){0};
    }
    return (PyObject *)owner;
}
