/* The few nearest, for many boxes side by side. One search is a chain of steps that each wait for the last, and of
   branches that no predictor can learn. So searches take turns: each step files its search under the kind of step that
   comes next, with no branch, and asks for that node well before its turn. Ranks are those of tree_nearest.inc, but of
   squares. */

enum {
    SHORT_LIST = 16, /* a smaller k needs no more, and each place costs time at every leaf */
    LIST_VECTORS = ABUT_SHORTLIST_LENGTH / LANES,
    PATH_LEVELS = WIDTH, /* above the leaves, so that their least ranks fill one node's vectors */
    /* An item's tag is its place in the leaves that gave the list something. More bits allow more such leaves, but blur
       the distance. */
    TAG_MASK = (1 << 10) - 1,
    MOST_LEAVES = (TAG_MASK + 1) / WIDTH,
    UNCACHED_HEIGHT = 5, /* the last two levels of a tree this high are seldom in the nearest cache */
    /* How far past the k-th rank a search goes, a thousandth or so, to clear the blur of tags and of rounding. */
    RANK_MARGIN = 16 * (TAG_MASK + 1)
};

/* That margin clears a list's own blur only at this many times its size. */
#define BLURS_IN_CLEAR 0x1p12

/* A distance whose square is safely above underflow. */
#define LEAST_DISTANCE 0x1p-55

typedef enum step_kind { BRANCH_STEP, LEAF_STEP, NO_STEP } step_kind;

typedef struct list_search {
    vint list[LIST_VECTORS];        /* sorted, with place i in vector i % (the vectors in use) */
    vint least_ranks[NODE_VECTORS]; /* of the children that are left at each level of the path */
    const float *nodes, *box, *node;
    int32_t bound, least_bound;
    uint32_t link;
    int level, leaf_level, leaf_count;
    ranked_node path[PATH_LEVELS];
    uint32_t leaves[MOST_LEAVES];
} list_search;

/* The searches that wait for each kind of step. */
typedef struct agenda {
    size_t counts[NO_STEP + 1];
    list_search *searches[NO_STEP + 1][ABUT_MOST_SHORTLISTS];
} agenda;

KERNEL_INLINE int32_t lane_of(const vint *vectors, size_t lane) {
    int32_t value;
    memcpy(&value, (const char *)vectors + lane * sizeof value, sizeof value);
    return value;
}

KERNEL_INLINE size_t list_lane(size_t place, size_t vectors) {
    return place % vectors * LANES + place / vectors;
}

KERNEL_INLINE int32_t lesser_rank(int32_t a, int32_t b) {
    return a < b ? a : b;
}

KERNEL_INLINE void note_least_rank(list_search *search, int level) {
    vint least = splat_int(least_rank(&search->path[level]));
    for (int part = 0; part < NODE_VECTORS; part++) {
        vint here = LANE_NUMBERS + part * LANES == level;
        search->least_ranks[part] = (vint)select_floats(here, (vfloat)least, (vfloat)search->least_ranks[part]);
    }
}

/* Takes the nearest child of the deepest level that has one within the bound. The bound only shrinks, so the levels
   below that one stay out of the way. A finished search takes a child of the root, and drops it. */
KERNEL_INLINE step_kind choose_step(list_search *search, int axes) {
    uint32_t open = 0;
    for (int part = 0; part < NODE_VECTORS; part++)
        open |= lane_bits(search->least_ranks[part] <= search->bound) << part * LANES;
    int level = 31 - __builtin_clz(open | 1);
    uint32_t link = take_child(&search->path[level], lane_of(search->least_ranks, level)) & -(uint32_t)(open != 0);
    note_least_rank(search, level);
    search->link = link;
    search->level = level + 1;
    search->node = abut_tree_node(search->nodes, axes, link);
#pragma GCC unroll 4
    for (int row = 0; row <= 2 * axes; row += 2)
        __builtin_prefetch(search->node + row * WIDTH);
    bool leaf = level + 1 == search->leaf_level;
    return (step_kind)((open != 0) * leaf * LEAF_STEP + (open == 0) * NO_STEP);
}

/* Children that hold the box are all at distance 0, and a poor first choice among them costs a whole subtree. This puts
   first the one whose farthest corner is nearest, with ranks that are below every bound. */
KERNEL_INLINE vfloat tie_breakers(const float *node, int part, const float *box, int axes) {
    vfloat sum = splat_float(0);
#pragma GCC unroll 3
    for (int axis = 0; axis < axes; axis++) {
        vfloat offset = min_floats(node_sides(node, axis, 0, part) - box[2 * axis + 1],
                                   box[2 * axis] - node_sides(node, axis, 1, part));
        sum += offset * offset;
    }
    return (vfloat)((vuint)sum << 1 >> 5);
}

KERNEL_INLINE void open_branch(list_search *search, int axes) {
    ranked_node *ranked = &search->path[search->level];
    for (int part = 0; part < NODE_VECTORS; part++) {
        vfloat squares = square_gaps(search->node, part, search->box, axes);
        squares = max_floats(tie_breakers(search->node, part, search->box, axes), squares);
        ranked->ranks[part] = rank_lanes(squares, WIDTH - 1, part * LANES);
    }
    ranked->links = abut_tree_links(search->node, axes);
    note_least_rank(search, search->level);
}

/* Every place takes the middle one of itself, the place before it, and the new rank. */
KERNEL_INLINE void insert_rank(vint *list, int32_t rank, int vectors) {
    vint before = shift_lanes(list[vectors - 1]);
#pragma GCC unroll 16
    for (int v = 0; v < vectors; v++) {
        vint old = list[v];
        list[v] = min_ints(old, max_ints(before, splat_int(rank)));
        before = old;
    }
}

KERNEL_INLINE void open_leaf(list_search *search, size_t last_lane, int vectors, int axes) {
    vint ranks[NODE_VECTORS], list[LIST_VECTORS], useful = {0};
    for (int part = 0; part < NODE_VECTORS; part++) {
        vfloat squares = square_gaps(search->node, part, search->box, axes);
        ranks[part] = rank_lanes(squares, TAG_MASK, search->leaf_count * WIDTH + part * LANES);
        useful |= ranks[part] <= search->bound;
    }
    search->leaves[search->leaf_count] = search->link;
    search->leaf_count += lane_bits(useful) != 0;
    for (int v = 0; v < vectors; v++)
        list[v] = search->list[v];
    __asm__("" : "+m"(ranks)); /* a lane is spread faster from memory than from a register */
#pragma GCC unroll 8
    for (int lane = 0; lane < WIDTH; lane++)
        insert_rank(list, lane_of(ranks, lane), vectors);
    for (int v = 0; v < vectors; v++)
        search->list[v] = list[v];
    int32_t bound = lane_of(search->list, last_lane) + RANK_MARGIN;
    bound = lesser_rank(bound > search->least_bound ? bound : search->least_bound, search->bound);
    search->bound = search->leaf_count < MOST_LEAVES ? bound : -1;
}

KERNEL_INLINE int32_t rank_of_square(double distance) {
    return rank_of_float(distance * distance < FLT_MAX ? (float)(distance * distance) : FLT_MAX);
}

KERNEL_INLINE step_kind start_search(list_search *search, const abut_shortlist *list, int vectors, int axes) {
    static const uint32_t no_links[WIDTH];
    const abut_tree *tree = list->tree;
    for (int v = 0; v < vectors; v++)
        search->list[v] = splat_int(INFINITE_RANK);
    for (int part = 0; part < NODE_VECTORS; part++)
        search->least_ranks[part] = search->path[0].ranks[part] = splat_int(NO_RANK);
    search->path[0].links = no_links;
    search->nodes = tree->nodes;
    search->box = list->box;
    search->link = tree->root;
    search->node = abut_tree_node(tree->nodes, axes, tree->root);
    search->level = search->leaf_count = 0;
    search->leaf_level = tree->height - 1;
    search->least_bound = rank_of_square(list->blur * BLURS_IN_CLEAR + LEAST_DISTANCE * 2);
    search->bound =
        lesser_rank(rank_of_square(list->limit + list->blur + LEAST_DISTANCE * 2) + RANK_MARGIN, INFINITE_RANK - 1);
    if (search->leaf_level > PATH_LEVELS) {
        search->bound = -1;
        return NO_STEP;
    }
    return search->leaf_level ? BRANCH_STEP : LEAF_STEP;
}

KERNEL_INLINE void finish_search(const list_search *search, abut_shortlist *list, int vectors, int axes) {
    int count = 0;
    for (int32_t rank;
         count < vectors * LANES && (rank = lane_of(search->list, list_lane(count, vectors))) <= search->bound;)
        list->lanes[count++] =
            abut_tree_node(search->nodes, axes, search->leaves[(rank & TAG_MASK) / WIDTH]) + (rank & (WIDTH - 1));
    list->count = count;
    int32_t horizon = lesser_rank(lane_of(search->list, vectors * LANES - 1), search->bound) & ~TAG_MASK;
    float square;
    memcpy(&square, &horizon, sizeof square);
    list->horizon = horizon < 0 ? 0 : sqrtf(square) * (1 - ABUT_TREE_ERROR) - LEAST_DISTANCE;
}

KERNEL_INLINE void file_search(agenda *next, step_kind kind, list_search *search) {
    next->searches[kind][next->counts[kind]++] = search;
}

KERNEL_INLINE void shortlists_of(abut_shortlist *lists, size_t count, int k, int vectors, int axes) {
    list_search searches[ABUT_MOST_SHORTLISTS];
    agenda agendas[2], *now = &agendas[0], *next = &agendas[1], *spare;
    size_t last_lane = list_lane(k - 1, vectors);
    memset(now->counts, 0, sizeof now->counts);
    for (size_t i = 0; i < count; i++)
        file_search(now, start_search(&searches[i], &lists[i], vectors, axes), &searches[i]);
    for (; now->counts[BRANCH_STEP] + now->counts[LEAF_STEP]; spare = now, now = next, next = spare) {
        list_search **branches = now->searches[BRANCH_STEP], **leaves = now->searches[LEAF_STEP];
        size_t branch_count = now->counts[BRANCH_STEP], leaf_count = now->counts[LEAF_STEP];
        memset(next->counts, 0, sizeof next->counts);
        for (size_t i = 0; i < branch_count; i++)
            open_branch(branches[i], axes);
        for (size_t i = 0; i < leaf_count; i++)
            open_leaf(leaves[i], last_lane, vectors, axes);
        for (size_t i = 0; i < branch_count; i++)
            file_search(next, choose_step(branches[i], axes), branches[i]);
        for (size_t i = 0; i < leaf_count; i++)
            file_search(next, choose_step(leaves[i], axes), leaves[i]);
    }
    for (size_t i = 0; i < count; i++)
        finish_search(&searches[i], &lists[i], vectors, axes);
}

/* After a build, a node's children lie side by side. */
KERNEL_INLINE void fetch_children(const float *nodes, const float *node, int axes) {
    const float *first = abut_tree_node(nodes, axes, abut_tree_links(node, axes)[0]);
    for (int row = 0; row < WIDTH * (2 * axes + 1); row += 2)
        __builtin_prefetch(first + row * WIDTH);
}

/* With no other search to fill its waits, this one asks for all the children that it may come to. */
KERNEL_INLINE void lone_shortlist(abut_shortlist *list, int k, int vectors, int axes) {
    list_search search;
    for (step_kind kind = start_search(&search, list, vectors, axes); kind != NO_STEP;
         kind = choose_step(&search, axes)) {
        if (kind == LEAF_STEP) {
            open_leaf(&search, list_lane(k - 1, vectors), vectors, axes);
            continue;
        }
        open_branch(&search, axes);
        if (list->tree->height >= UNCACHED_HEIGHT && search.level + 2 >= search.leaf_level)
            fetch_children(search.nodes, search.node, axes);
    }
    finish_search(&search, list, vectors, axes);
}

static void tree_shortlists(abut_shortlist *lists, size_t count, int k) {
    if (k >= SHORT_LIST)
        shortlists_of(lists, count, k, LIST_VECTORS, lists->tree->axes);
    else if (count == 1)
        WITH_AXES(lists->tree->axes, lone_shortlist, lists, k, SHORT_LIST / LANES);
    else
        WITH_AXES(lists->tree->axes, shortlists_of, lists, count, k, SHORT_LIST / LANES);
}
