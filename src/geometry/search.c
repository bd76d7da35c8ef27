#include "geometry/search.h"

#include "geometry/set.h"

static abut_status check_min_iou(abut_context *context, const abut_rule *rule, double min_iou) {
    if (!(min_iou >= 0 && min_iou <= 1))
        return abut_fail(context, ABUT_INVALID, "min_iou is %g; expected 0 to 1", min_iou);
    if (min_iou > 0 && (rule->a->shape != ABUT_BOXES || rule->b->shape != ABUT_BOXES))
        return abut_fail(context, ABUT_INVALID, "min_iou needs boxes, not points or spheres");
    return ABUT_OK;
}

abut_status abut_check_search(abut_context *context, const abut_search *search, abut_set sets[2], abut_rule *rule) {
    *rule = (abut_rule){.a = sets, .b = sets};
    if (!search)
        return abut_fail(context, ABUT_INVALID, "search is NULL");
    *rule = (abut_rule){&sets[0], &sets[search->b != NULL], search->within, search->strict};
    abut_status status = abut_check_set(context, search->a, "set a", &sets[0]);
    if (status == ABUT_OK && search->b)
        status = abut_check_set(context, search->b, "set b", &sets[1]);
    if (status == ABUT_OK)
        status = abut_check_match(context, rule->a, rule->b);
    if (status == ABUT_OK)
        status = abut_check_within(context, search->within);
    return status == ABUT_OK ? check_min_iou(context, rule, search->min_iou) : status;
}
