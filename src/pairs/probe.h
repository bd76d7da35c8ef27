/* A few shapes in all, or a few against many: one ship and its bullets. Testing every pair costs less than sorting. */
#ifndef ABUT_PAIRS_PROBE_H
#define ABUT_PAIRS_PROBE_H

#include "pairs/engine.h"

/* The column is that of all rows. */
bool abut_probing_pays(const abut_engine *engine, const abut_column *column);
abut_status abut_probe(abut_solver *solver, const abut_column *column);

#endif
