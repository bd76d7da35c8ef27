/* Reads its input as a sequence of calls on a world, and checks every answer against brute force. */
#include "support/mirror.h"

typedef struct script {
    const uint8_t *next, *end;
} script;

/* Past the end, every choice is 0. */
static uint32_t choose_from_script(void *source, uint32_t bound) {
    script *bytes = source;
    uint32_t value = 0;
    for (uint32_t range = 1; range < bound && bytes->next < bytes->end; range <<= 8)
        value = value << 8 | *bytes->next++;
    return value % bound;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    script bytes = {data, data + size};
    heap counted = {.fail_at = choose_from_script(&bytes, 256)};
    mirror game = {.choose = choose_from_script, .source = &bytes};
    game.dimensions = 2 + (int)choose_from_script(&bytes, 2);
    game.population = 1 + choose_from_script(&bytes, 100);
    game.width = 1 + choose_from_script(&bytes, 31);

    abut_context *context = abut_context_create(&(abut_context_options){.allocator = heap_allocator(&counted)});
    if (mirror_start(&game, context)) {
        while (bytes.next < bytes.end)
            mirror_call(&game);
        mirror_finish(&game);
    }
    abut_context_destroy(context);
    assert_int_equal(counted.live_bytes, 0);
    return 0;
}
