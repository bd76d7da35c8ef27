/* A world lives in a capsule with an engine of its own. Records travel as arrays with the layout of their C structs. */
#include "native.h"

static const char capsule_name[] = "abut.world";

typedef struct held_world {
    abut_world *world;
    engine *engine;
    int dimensions;
    bool busy; /* guarded by the GIL */
} held_world;

static void free_world(held_world *self) {
    abut_world_destroy(self->world);
    engine_destroy(self->engine);
    PyMem_Free(self);
}

static void destroy_capsule(PyObject *capsule) {
    free_world(PyCapsule_GetPointer(capsule, capsule_name));
}

static int read_world(PyObject *capsule, void *address) {
    held_world **self = address;
    *self = PyCapsule_GetPointer(capsule, capsule_name);
    return *self != NULL;
}

static bool is_free(const held_world *self) {
    if (self->busy)
        PyErr_SetString(PyExc_RuntimeError, "this world is in the middle of another call; share it under a lock");
    return !self->busy;
}

static bool enter(held_world *self, size_t bodies) {
    if (!is_free(self))
        return false;
    self->busy = true;
    engine_enter(self->engine, bodies);
    return true;
}

/* What the call returned stays valid until Python code next runs, so it can be copied after this. */
static bool leave(held_world *self, abut_status status) {
    bool done = engine_leave(self->engine, status);
    self->busy = false;
    return done;
}

static PyObject *world_create(PyObject *Py_UNUSED(module), PyObject *arguments) {
    int dimensions;
    PyObject *threads, *limit;
    size_t max_contacts;
    if (!PyArg_ParseTuple(arguments, "iOO", &dimensions, &threads, &limit) ||
        !read_limit(limit, "max_contacts", &max_contacts))
        return NULL;
    held_world *self = PyMem_Calloc(1, sizeof *self);
    if (!self)
        return PyErr_NoMemory();
    self->dimensions = dimensions;
    self->engine = engine_create(threads);
    self->world = self->engine ? abut_world_create(self->engine->context, dimensions) : NULL;
    PyObject *capsule = self->world ? PyCapsule_New(self, capsule_name, destroy_capsule) : NULL;
    if (!capsule) {
        free_world(self);
        return PyErr_Occurred() ? NULL : PyErr_NoMemory();
    }
    abut_world_set_max_contacts(self->world, max_contacts);
    return capsule;
}

static PyObject *world_count(PyObject *Py_UNUSED(module), PyObject *arguments) {
    held_world *self;
    if (!PyArg_ParseTuple(arguments, "O&", read_world, &self) || !is_free(self))
        return NULL;
    return PyLong_FromSize_t(abut_world_count(self->world));
}

static PyObject *world_set_layer_pair(PyObject *Py_UNUSED(module), PyObject *arguments) {
    held_world *self;
    int a, b, collide;
    if (!PyArg_ParseTuple(arguments, "O&iip", read_world, &self, &a, &b, &collide) || !enter(self, 0) ||
        !leave(self, abut_world_set_layer_pair(self->world, a, b, collide)))
        return NULL;
    Py_RETURN_NONE;
}

/* ---- Calls on many bodies: each takes a record for each body, gives one, or both ---- */

typedef enum action { ADD, REMOVE, PLACE, TELEPORT, GET, RESHAPE, SET_LAYER, SLIDE, ACTION_COUNT } action;

typedef struct batch {
    action action;
    const abut_body *bodies;
    size_t count;
    const void *in;
    void *out;
    uint64_t solid_layers;
} batch;

static abut_status act_on_one(const held_world *self, const batch *work, size_t i) {
    abut_body body = work->bodies[i];
    switch (work->action) {
    case GET:
        return abut_world_get(self->world, body, (abut_body_def *)work->out + i);
    case RESHAPE:
        return abut_world_reshape(self->world, body, (const abut_figure *)work->in + i);
    case SET_LAYER:
        return abut_world_set_layer(self->world, body, ((const int *)work->in)[i]);
    default:
        if (!engine_may_go_on(self->engine))
            return ABUT_STOPPED;
        return abut_world_slide(self->world, body, (const float *)work->in + i * self->dimensions, work->solid_layers,
                                (abut_slide *)work->out + i);
    }
}

static abut_status act(const held_world *self, const batch *work) {
    switch (work->action) {
    case ADD:
        return abut_world_add_many(self->world, work->in, work->count, work->out);
    case REMOVE:
        return abut_world_remove_many(self->world, work->bodies, work->count);
    case PLACE:
        return abut_world_place(self->world, work->bodies, work->count, work->in, 0);
    case TELEPORT:
        return abut_world_teleport(self->world, work->bodies, work->count, work->in, 0);
    default:
        break;
    }
    abut_status status = ABUT_OK;
    for (size_t i = 0; i < work->count && status == ABUT_OK; i++)
        status = act_on_one(self, work, i);
    return status;
}

static bool has_records(const held_world *self, const batch *work, const Py_buffer *in, const Py_buffer *out) {
    size_t vector = self->dimensions * sizeof(float);
    const size_t in_sizes[ACTION_COUNT] = {
        [ADD] = sizeof(abut_body_def),   [PLACE] = vector,          [TELEPORT] = vector,
        [RESHAPE] = sizeof(abut_figure), [SET_LAYER] = sizeof(int), [SLIDE] = vector};
    const size_t out_sizes[ACTION_COUNT] = {
        [ADD] = sizeof(abut_body), [GET] = sizeof(abut_body_def), [SLIDE] = sizeof(abut_slide)};
    return has_items(in, work->count, in_sizes[work->action]) && has_items(out, work->count, out_sizes[work->action]);
}

static PyObject *world_act(PyObject *Py_UNUSED(module), PyObject *arguments) {
    held_world *self;
    unsigned chosen;
    unsigned long long solid_layers;
    Py_buffer bodies, in, out;
    if (!PyArg_ParseTuple(arguments, "O&Iy*y*w*K", read_world, &self, &chosen, &bodies, &in, &out, &solid_layers))
        return NULL;
    batch work = {chosen % ACTION_COUNT, bodies.buf, bodies.len / sizeof(abut_body), in.buf, out.buf, solid_layers};
    bool done = has_records(self, &work, &in, &out) && enter(self, work.count) && leave(self, act(self, &work));
    PyBuffer_Release(&bodies);
    PyBuffer_Release(&in);
    PyBuffer_Release(&out);
    return done ? Py_NewRef(Py_None) : NULL;
}

/* ---- Contacts and queries ---- */

static PyObject *world_step(PyObject *Py_UNUSED(module), PyObject *arguments) {
    held_world *self;
    abut_events events;
    if (!PyArg_ParseTuple(arguments, "O&", read_world, &self) || !is_free(self) ||
        !enter(self, abut_world_count(self->world)) || !leave(self, abut_world_step(self->world, &events)))
        return NULL;
    PyObject *began = copy_items(events.began, events.began_count, sizeof *events.began);
    return Py_BuildValue("NN", began,
                         began ? copy_items(events.ended, events.ended_count, sizeof *events.ended) : NULL);
}

static PyObject *world_contacts(PyObject *Py_UNUSED(module), PyObject *arguments) {
    held_world *self;
    const abut_contact *contacts;
    size_t count;
    if (!PyArg_ParseTuple(arguments, "O&", read_world, &self) || !enter(self, 0) ||
        !leave(self, abut_world_contacts(self->world, &contacts, &count)))
        return NULL;
    return copy_items(contacts, count, sizeof *contacts);
}

static int read_figure(PyObject *tuple, void *address) {
    abut_figure *figure = address;
    return PyArg_ParseTuple(tuple, "(fff)(fff)f", &figure->min[0], &figure->min[1], &figure->min[2], &figure->max[0],
                            &figure->max[1], &figure->max[2], &figure->radius);
}

static PyObject *copy_hits(held_world *self, abut_status status, const abut_body_hits *hits) {
    return leave(self, status) ? copy_items(hits->items, hits->count, sizeof *hits->items) : NULL;
}

static PyObject *world_query(PyObject *Py_UNUSED(module), PyObject *arguments) {
    held_world *self;
    abut_figure figure;
    double within;
    unsigned long long layers;
    abut_body_hits hits;
    if (!PyArg_ParseTuple(arguments, "O&O&dK", read_world, &self, read_figure, &figure, &within, &layers) ||
        !enter(self, 1))
        return NULL;
    return copy_hits(self, abut_world_query(self->world, &figure, within, layers, &hits), &hits);
}

static PyObject *world_nearest(PyObject *Py_UNUSED(module), PyObject *arguments) {
    held_world *self;
    abut_figure figure;
    PyObject *limit;
    size_t k;
    unsigned long long layers;
    abut_body_hits hits;
    if (!PyArg_ParseTuple(arguments, "O&O&OK", read_world, &self, read_figure, &figure, &limit, &layers) ||
        !read_limit(limit, "k", &k) || !enter(self, k))
        return NULL;
    return copy_hits(self, abut_world_nearest(self->world, &figure, k, layers, &hits), &hits);
}

static PyObject *world_ray(PyObject *Py_UNUSED(module), PyObject *arguments) {
    held_world *self;
    float from[3], along[3], length;
    int all;
    unsigned long long layers;
    abut_body_hits hits;
    if (!PyArg_ParseTuple(arguments, "O&(fff)(fff)fpK", read_world, &self, &from[0], &from[1], &from[2], &along[0],
                          &along[1], &along[2], &length, &all, &layers) ||
        !enter(self, 1))
        return NULL;
    return copy_hits(self, abut_world_ray(self->world, from, along, length, all ? SIZE_MAX : 1, layers, &hits), &hits);
}

PyMethodDef world_functions[] = {{"world_create", world_create, METH_VARARGS, NULL},
                                 {"world_count", world_count, METH_VARARGS, NULL},
                                 {"world_set_layer_pair", world_set_layer_pair, METH_VARARGS, NULL},
                                 {"world_act", world_act, METH_VARARGS, NULL},
                                 {"world_step", world_step, METH_VARARGS, NULL},
                                 {"world_contacts", world_contacts, METH_VARARGS, NULL},
                                 {"world_query", world_query, METH_VARARGS, NULL},
                                 {"world_nearest", world_nearest, METH_VARARGS, NULL},
                                 {"world_ray", world_ray, METH_VARARGS, NULL},
                                 {0}};
