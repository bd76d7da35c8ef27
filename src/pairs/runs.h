/* A short cut for rows that come in order: the segments of a line, the steps of a track, sorted intervals. */
#ifndef ABUT_PAIRS_RUNS_H
#define ABUT_PAIRS_RUNS_H

#include "pairs/plan.h"

/* For the column of all rows. Sets `solved` unless they are in too little order, and then has found no pair. */
abut_status abut_try_runs(abut_solver *leader, const abut_column *column, const abut_plan *plan, bool *solved);

#endif
