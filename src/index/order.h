/* The order in which boxes are packed into a tree. */
#ifndef ABUT_INDEX_ORDER_H
#define ABUT_INDEX_ORDER_H

#include "core/context.h"

/* Fills `order` with the places of more than ABUT_TREE_WIDTH records, so that neighbours in it are neighbours in
   space. Returns false if the context cannot get scratch. */
bool abut_order_records(abut_context *context, const float *records, size_t count, int axes, uint32_t *order);

#endif
