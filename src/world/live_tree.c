#include "world/live_tree.h"

#include <float.h>
#include <math.h>
#include <string.h>

enum {
    WIDTH = ABUT_TREE_WIDTH,
    ROOM = 3,    /* times the nodes of a packed tree: edits leave nodes part empty, and should not have to allocate */
    MIN_LEAF = 3 /* a leaf with fewer items hands them to others; more keeps the tree small, but moves more items */
};

/* An item stays in its leaf until it has gone this share of the leaf's size. More means fewer insertions, but stretches
   the leaves over one another. */
#define LEASH 0.25f

/* A tree at work. Levels count from 0 at the leaves. */
typedef struct editor {
    abut_live_tree *live;
    abut_seat *seats;
    int axes;
} editor;

static float *node_at(editor edit, uint32_t number) {
    return abut_tree_node(edit.live->tree.nodes, edit.axes, number);
}

static uint32_t link_of(const abut_record *record, int axes) {
    uint32_t link;
    memcpy(&link, &record->values[2 * axes], sizeof link);
    return link;
}

static abut_record read_spot(editor edit, uint32_t spot) {
    abut_record record = {{0}};
    const float *lane = node_at(edit, spot / WIDTH) + spot % WIDTH;
    for (int row = 0; row <= (edit.axes == 2 ? 4 : 6); row++)
        memcpy(&record.values[row], &lane[row * WIDTH], sizeof(float));
    return record;
}

static void write_box(editor edit, uint32_t spot, const abut_record *record) {
    float *lane = node_at(edit, spot / WIDTH) + spot % WIDTH;
    for (int row = 0; row < 2 * edit.axes; row++)
        lane[row * WIDTH] = record->values[row];
}

static void attach(editor edit, uint32_t spot, const abut_record *record, int level) {
    uint32_t link = link_of(record, edit.axes);
    write_box(edit, spot, record);
    abut_tree_links(node_at(edit, spot / WIDTH), edit.axes)[spot % WIDTH] = link;
    *(level == 0 ? &edit.seats[link].spot : &edit.live->parents[link]) = spot;
}

static void clear_spot(editor edit, uint32_t spot) {
    static const abut_record empty = {{NAN, NAN, NAN, NAN, NAN, NAN}};
    write_box(edit, spot, &empty);
}

static uint32_t used_lanes(editor edit, uint32_t number) {
    const float *node = node_at(edit, number);
    uint32_t lanes = 0;
    for (int lane = 0; lane < WIDTH; lane++)
        lanes |= (uint32_t)!isnan(node[lane]) << lane;
    return lanes;
}

/* The record by which a parent links to the node, which is not empty. */
static abut_record enclose(editor edit, uint32_t number) {
    abut_record record = {{0}};
    const float *rows = node_at(edit, number);
    for (int axis = 0; axis < edit.axes; axis++, rows += 2 * WIDTH) {
        float low = INFINITY, high = -INFINITY;
        for (int lane = 0; lane < WIDTH; lane++) {
            low = rows[lane] < low ? rows[lane] : low;
            high = rows[WIDTH + lane] > high ? rows[WIDTH + lane] : high;
        }
        record.values[2 * axis] = low;
        record.values[2 * axis + 1] = high;
    }
    memcpy(&record.values[2 * edit.axes], &number, sizeof number);
    return record;
}

/* Brings the boxes above the node up to date. */
static void refit(editor edit, uint32_t number) {
    while (number != edit.live->tree.root) {
        uint32_t spot = edit.live->parents[number];
        abut_record box = enclose(edit, number), old = read_spot(edit, spot);
        bool same = true;
        for (int row = 0; row < 2 * edit.axes; row++)
            same &= box.values[row] == old.values[row];
        if (same)
            return;
        write_box(edit, spot, &box);
        number = spot / WIDTH;
    }
}

/* ---- Nodes ---- */

static size_t node_bytes(int axes) {
    return WIDTH * (2 * (size_t)axes + 1) * sizeof(float);
}

/* One block holds the nodes, aligned to a cache line, then their parents. */
static size_t block_bytes(size_t capacity, int axes) {
    return 64 + capacity * (node_bytes(axes) + sizeof(uint32_t));
}

void abut_live_tree_free(abut_context *context, abut_live_tree *live) {
    abut_release(&context->options.allocator, live->memory, block_bytes(live->capacity, live->tree.axes), 1);
    *live = (abut_live_tree){0};
}

static bool grow(abut_context *context, abut_live_tree *live, size_t capacity, int axes) {
    abut_live_tree grown = *live;
    grown.memory = abut_allocate(&context->options.allocator, block_bytes(capacity, axes), 1);
    if (!grown.memory)
        return false;
    grown.capacity = capacity;
    grown.tree.axes = axes;
    grown.tree.nodes = (float *)((char *)grown.memory + -(uintptr_t)grown.memory % 64);
    grown.parents = (uint32_t *)abut_tree_node(grown.tree.nodes, axes, capacity);
    if (live->fresh) {
        memcpy(grown.tree.nodes, live->tree.nodes, live->fresh * node_bytes(axes));
        memcpy(grown.parents, live->parents, live->fresh * sizeof *live->parents);
    }
    abut_live_tree_free(context, live);
    *live = grown;
    return true;
}

/* An insertion may split a node on each level, and add a root. */
static bool has_room(const abut_live_tree *live, size_t insertions) {
    return live->capacity - live->fresh + live->free_count >= insertions * (live->tree.height + insertions);
}

static uint32_t take_node(editor edit) {
    abut_live_tree *live = edit.live;
    uint32_t number = live->free_count ? live->first_free : live->fresh++;
    if (live->free_count) {
        live->first_free = live->parents[number];
        live->free_count--;
    }
    memset(abut_tree_links(node_at(edit, number), edit.axes), 0, WIDTH * sizeof(uint32_t));
    for (uint32_t lane = 0; lane < WIDTH; lane++)
        clear_spot(edit, number * WIDTH + lane);
    return number;
}

static void give_node(abut_live_tree *live, uint32_t number) {
    live->parents[number] = live->first_free;
    live->first_free = number;
    live->free_count++;
}

/* ---- Insertion ---- */

/* The child whose centre is nearest. The usual rule, the child that grows least, lets the upper nodes spread over one
   another for good as items wander; this one keeps drawing them apart. */
static uint32_t best_child(editor edit, uint32_t number, const abut_record *record) {
    const float *node = node_at(edit, number);
    float costs[WIDTH] = {0};
    for (int row = 0; row < 2 * edit.axes; row += 2)
        for (int lane = 0; lane < WIDTH; lane++) {
            float offset = node[row * WIDTH + lane] + node[(row + 1) * WIDTH + lane] -
                           (record->values[row] + record->values[row + 1]);
            costs[lane] += offset * offset;
        }
    /* As integers the costs keep their order, and have room for the lane. Infinite boxes cost FLT_MAX. */
    int32_t keys[WIDTH], least = INT32_MAX;
    for (int lane = 0; lane < WIDTH; lane++)
        costs[lane] = costs[lane] < FLT_MAX ? costs[lane] : FLT_MAX;
    memcpy(keys, costs, sizeof keys);
    for (int lane = 0; lane < WIDTH; lane++) {
        int32_t key = (keys[lane] & -WIDTH) | lane | (isnan(node[lane]) ? INT32_MAX : 0);
        least = key < least ? key : least;
    }
    return abut_tree_links(node, edit.axes)[least % WIDTH];
}

/* Orders the records by their centres, on the axis where those lie furthest apart. */
static void line_up(abut_record records[WIDTH + 1], int axes) {
    int widest = 0;
    float greatest = 0;
    for (int axis = 0; axis < axes; axis++) {
        float low = INFINITY, high = -INFINITY;
        for (int i = 0; i <= WIDTH; i++) {
            float centre = records[i].values[2 * axis] + records[i].values[2 * axis + 1];
            low = centre < low ? centre : low;
            high = centre > high ? centre : high;
        }
        if (high - low > greatest) {
            greatest = high - low;
            widest = 2 * axis;
        }
    }
    for (int i = 1; i <= WIDTH; i++) {
        abut_record record = records[i];
        float centre = record.values[widest] + record.values[widest + 1];
        int place = i;
        for (; place > 0 && records[place - 1].values[widest] + records[place - 1].values[widest + 1] > centre; place--)
            records[place] = records[place - 1];
        records[place] = record;
    }
}

/* Shares the full node's records and one more between it and a new node, which it returns. */
static uint32_t split(editor edit, uint32_t number, const abut_record *extra, int level) {
    abut_record records[WIDTH + 1];
    for (uint32_t lane = 0; lane < WIDTH; lane++) {
        records[lane] = read_spot(edit, number * WIDTH + lane);
        clear_spot(edit, number * WIDTH + lane);
    }
    records[WIDTH] = *extra;
    line_up(records, edit.axes);
    uint32_t sibling = take_node(edit);
    for (uint32_t i = 0; i <= WIDTH; i++)
        attach(edit, i < WIDTH / 2 ? number * WIDTH + i : sibling * WIDTH + i - WIDTH / 2, &records[i], level);
    return sibling;
}

static void add_to_node(editor edit, uint32_t number, const abut_record *record, int level) {
    abut_tree *tree = &edit.live->tree;
    uint32_t lane = (uint32_t)__builtin_ctz(~used_lanes(edit, number));
    if (lane < WIDTH) {
        attach(edit, number * WIDTH + lane, record, level);
        refit(edit, number);
        return;
    }
    abut_record sibling = enclose(edit, split(edit, number, record, level));
    abut_record shrunk = enclose(edit, number);
    if (number == tree->root) {
        tree->root = take_node(edit);
        tree->height++;
        edit.live->parents[number] = tree->root * WIDTH;
    }
    uint32_t spot = edit.live->parents[number];
    attach(edit, spot, &shrunk, level + 1);
    add_to_node(edit, spot / WIDTH, &sibling, level + 1);
}

static uint32_t best_leaf(editor edit, const abut_record *record) {
    uint32_t number = edit.live->tree.root;
    for (int level = edit.live->tree.height - 1; level > 0; level--)
        number = best_child(edit, number, record);
    return number;
}

/* ---- Removal ---- */

/* Takes out the node, and those above it that are then empty. A root has two children or is a leaf, so it stays. */
static void detach(editor edit, uint32_t number) {
    abut_live_tree *live = edit.live;
    do {
        uint32_t spot = live->parents[number];
        clear_spot(edit, spot);
        give_node(live, number);
        number = spot / WIDTH;
    } while (!used_lanes(edit, number));
    refit(edit, number);

    for (; live->tree.height > 1; live->tree.height--) {
        uint32_t root = live->tree.root, lanes = used_lanes(edit, root);
        if (lanes & (lanes - 1))
            break;
        live->tree.root = abut_tree_links(node_at(edit, root), edit.axes)[__builtin_ctz(lanes)];
        give_node(live, root);
    }
}

static void vacate(editor edit, uint32_t spot) {
    abut_live_tree *live = edit.live;
    uint32_t leaf = spot / WIDTH;
    clear_spot(edit, spot);
    if (leaf == live->tree.root)
        return;
    uint32_t lanes = used_lanes(edit, leaf);
    int count = __builtin_popcount(lanes);
    if (count >= MIN_LEAF || (count > 0 && !has_room(live, count))) {
        refit(edit, leaf);
        return;
    }
    abut_record orphans[MIN_LEAF];
    for (int i = 0; i < count; i++, lanes &= lanes - 1)
        orphans[i] = read_spot(edit, leaf * WIDTH + __builtin_ctz(lanes));
    detach(edit, leaf);
    for (int i = 0; i < count; i++)
        add_to_node(edit, best_leaf(edit, &orphans[i]), &orphans[i], 0);
}

void abut_live_tree_remove(abut_live_tree *live, uint32_t item, abut_seat *seats) {
    vacate((editor){live, seats, live->tree.axes}, seats[item].spot);
}

/* ---- Moving and building ---- */

static float leash_in(editor edit, uint32_t leaf) {
    if (leaf == edit.live->tree.root)
        return 0;
    abut_record box = read_spot(edit, edit.live->parents[leaf]);
    float size = 0;
    for (int row = 0; row < 2 * edit.axes; row += 2)
        size += box.values[row + 1] - box.values[row];
    return size * LEASH;
}

/* Takes the item's move off its leash, and tells whether any is left. */
static bool stays(editor edit, abut_seat *seat, const abut_record *record) {
    abut_record old = read_spot(edit, seat->spot);
    float gone = 0;
    for (int row = 0; row < 2 * edit.axes; row++)
        gone += fabsf(record->values[row] - old.values[row]);
    seat->leash -= gone / 2;
    return seat->leash >= 0;
}

/* Widens the box that links to the node so that it holds the record, and tells whether it did already. */
static bool stretch(editor edit, uint32_t number, const abut_record *record) {
    uint32_t spot = edit.live->parents[number];
    float *lane = node_at(edit, spot / WIDTH) + spot % WIDTH;
    bool held = true;
    for (int row = 0; row < 2 * edit.axes; row += 2) {
        float low = record->values[row], high = record->values[row + 1];
        float old_low = lane[row * WIDTH], old_high = lane[(row + 1) * WIDTH];
        held &= (old_low <= low) & (high <= old_high);
        lane[row * WIDTH] = low < old_low ? low : old_low;
        lane[(row + 1) * WIDTH] = high > old_high ? high : old_high;
    }
    return held;
}

static bool move_within_leaf(editor edit, abut_seat *seat, const abut_record *record) {
    if (seat->spot == ABUT_NO_SPOT || !stays(edit, seat, record))
        return false;
    write_box(edit, seat->spot, record);
    /* Whether the leaf held it already is a toss-up, so the processor is spared that branch. */
    uint32_t number = seat->spot / WIDTH, root = edit.live->tree.root;
    if (number == root)
        return true;
    stretch(edit, number, record);
    do
        number = edit.live->parents[number] / WIDTH;
    while (number != root && !stretch(edit, number, record));
    return true;
}

static bool put(abut_context *context, editor edit, const abut_record *record) {
    abut_live_tree *live = edit.live;
    abut_seat *seat = &edit.seats[link_of(record, edit.axes)];
    uint32_t spot = seat->spot;
    if (move_within_leaf(edit, seat, record))
        return true;
    if (!has_room(live, 1) && !grow(context, live, 2 * live->capacity, edit.axes))
        return false;
    uint32_t leaf = best_leaf(edit, record);
    if (spot != ABUT_NO_SPOT && leaf == spot / WIDTH) {
        write_box(edit, spot, record);
        refit(edit, leaf);
    } else {
        add_to_node(edit, leaf, record, 0);
        if (spot != ABUT_NO_SPOT)
            vacate(edit, spot);
    }
    seat->leash = leash_in(edit, seat->spot / WIDTH);
    return true;
}

/* Inlined whole, with the axes constant, the loops over them unroll. */
__attribute__((flatten)) bool abut_live_tree_put(abut_context *context, abut_live_tree *live, const abut_record *record,
                                                 abut_seat *seats) {
    return live->tree.axes == 2 ? put(context, (editor){live, seats, 2}, record)
                                : put(context, (editor){live, seats, 3}, record);
}

/* Seats all that is below the node. The leashes differ, or items at one speed would all run out in the same frame. */
static void adopt(editor edit, uint32_t number, int level) {
    const uint32_t *links = abut_tree_links(node_at(edit, number), edit.axes);
    float leash = level == 0 ? leash_in(edit, number) : 0;
    for (uint32_t lanes = used_lanes(edit, number); lanes; lanes &= lanes - 1) {
        uint32_t lane = (uint32_t)__builtin_ctz(lanes), spot = number * WIDTH + lane;
        if (level == 0) {
            edit.seats[links[lane]] = (abut_seat){spot, leash * (float)(lane + 1) / WIDTH};
        } else {
            edit.live->parents[links[lane]] = spot;
            adopt(edit, links[lane], level - 1);
        }
    }
}

bool abut_live_tree_build(abut_context *context, abut_live_tree *live, const float *records, size_t count, int axes,
                          abut_seat *seats) {
    size_t packed = abut_tree_node_count(count), capacity = ROOM * packed + ABUT_TREE_MAX_HEIGHT;
    if (live->capacity < capacity && !grow(context, live, capacity + capacity / 2, axes))
        return false;
    if (!abut_tree_build(context, records, count, axes, live->tree.nodes, &live->tree))
        return false;
    live->fresh = (uint32_t)packed;
    live->free_count = 0;
    adopt((editor){live, seats, axes}, live->tree.root, live->tree.height - 1);
    return true;
}
