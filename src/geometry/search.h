/* From a user's search to the rule that it stands for. */
#ifndef ABUT_GEOMETRY_SEARCH_H
#define ABUT_GEOMETRY_SEARCH_H

#include "core/context.h"
#include "geometry/touch.h"

/* Checks all but the rows. The rule points into `sets`. */
abut_status abut_check_search(abut_context *context, const abut_search *search, abut_set sets[2], abut_rule *rule);

#endif
