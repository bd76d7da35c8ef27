/* The last stage: confirming pairs, and storing, counting or visiting them. */
#ifndef ABUT_PAIRS_COLLECT_H
#define ABUT_PAIRS_COLLECT_H

#include "pairs/engine.h"

/* Where the next pairs go. There is always room for ABUT_SCAN_ROOM. */
static inline abut_pair *abut_sink_end(const abut_solver *solver) {
    return solver->sink.pairs + solver->sink.count;
}

/* Takes the pairs written there, if need be through the exact test. A worker that is out of room gets
   ABUT_TOO_MANY. */
abut_status abut_collect(abut_solver *solver, size_t count, bool unconfirmed);

/* Adds to a search that only counts. */
abut_status abut_collect_count(abut_solver *solver, uint64_t count);

/* Notes steps of about a microsecond each, and now and then asks whether to stop. */
abut_status abut_poll(abut_solver *solver, size_t steps);

/* The rest is the leader's. */
abut_status abut_open_sink(abut_solver *leader, size_t expected_pairs);
abut_status abut_close_sink(abut_solver *leader);

/* Adds this many pairs to a stored result, and tells where the caller must put them. */
abut_status abut_extend_result(abut_solver *leader, size_t count, abut_pair **place);

/* Shows the visitor what the sink holds, and then these. */
abut_status abut_visit(abut_solver *leader, const abut_pair *pairs, size_t count);

#endif
