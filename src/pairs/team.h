/* Sharing tasks among threads, so that their pairs still arrive in the order of one thread. */
#ifndef ABUT_PAIRS_TEAM_H
#define ABUT_PAIRS_TEAM_H

#include "pairs/engine.h"

/* The scratch memory that it takes is given up after it. If it fails on a worker, for whatever reason, the leader
   runs it again; so a task that is better shared out than done by one worker can simply refuse. */
typedef abut_status abut_ordered_task(abut_solver *solver, const void *job, size_t index);

abut_status abut_run_in_order(abut_solver *solver, size_t count, bool worth_sharing, abut_ordered_task *task,
                              const void *job);

#endif
