#include "native.h"

static PyMethodDef functions[] = {{"drop_spare_engine", drop_spare_engine, METH_NOARGS, NULL}, {0}};

static PyModuleDef definition = {PyModuleDef_HEAD_INIT, .m_name = "abut._native", .m_size = -1, .m_methods = functions};

static bool fill(PyObject *module) {
    too_many_error = PyErr_NewExceptionWithDoc("abut.TooManyError", "A result would pass max_pairs or max_contacts.",
                                               PyExc_MemoryError, NULL);
    return too_many_error && create_result_type() &&
           PyModule_AddObjectRef(module, "TooManyError", too_many_error) == 0 &&
           PyModule_AddStringConstant(module, "VERSION", ABUT_VERSION) == 0 &&
           PyModule_AddFunctions(module, pairs_functions) == 0 && PyModule_AddFunctions(module, index_functions) == 0 &&
           PyModule_AddFunctions(module, world_functions) == 0;
}

PyMODINIT_FUNC PyInit__native(void) {
    PyObject *module = PyModule_Create(&definition);
    if (module && !fill(module))
        Py_CLEAR(module);
    return module;
}
