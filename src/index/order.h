/* The order in which boxes are packed into a tree. */
#ifndef ABUT_INDEX_ORDER_H
#define ABUT_INDEX_ORDER_H

#include "core/context.h"

/* So few boxes are not worth ordering. Fewer give tighter leaves, but cost more small sorts. */
#define ABUT_UNORDERED_RECORDS 32

/* Fills `order` with the places of more than ABUT_UNORDERED_RECORDS records, so that neighbours in it are neighbours in
   space. Returns false if the context cannot get scratch. */
bool abut_order_records(abut_context *context, const float *records, size_t count, int axes, uint32_t *order);

#endif
