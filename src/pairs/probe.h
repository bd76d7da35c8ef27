/* A few shapes against many: one ship and its bullets. Testing every pair costs less than sorting the many would. */
#ifndef ABUT_PAIRS_PROBE_H
#define ABUT_PAIRS_PROBE_H

#include "pairs/engine.h"

/* The column is that of two whole sets. */
bool abut_probing_pays(const abut_engine *engine, const abut_column *column);
abut_status abut_probe(abut_solver *solver, const abut_column *column);

#endif
