/* Dealing the records of a column into a grid of smaller ones. */
#ifndef ABUT_PAIRS_SPLIT_H
#define ABUT_PAIRS_SPLIT_H

#include "pairs/plan.h"

typedef struct abut_children {
    abut_column *columns; /* only those that can hold a pair */
    size_t count;
} abut_children;

/* Leaves children->columns NULL if the plan has no cuts, or if they would break the copy budget or part too little. */
abut_status abut_split(abut_solver *solver, const abut_column *column, const abut_plan *plan, abut_children *children);

#endif
