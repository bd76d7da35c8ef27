#include "support/progress.h"

#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

/* Seconds. Quick jobs show nothing, and slow terminals are not flooded. */
static const double FIRST_DELAY = 0.5, REDRAW_INTERVAL = 0.1;

static const char ERASE_LINE[] = "\r\033[K";

static enum { NOT_STARTED, ENABLED, DISABLED } state;
static double next_redraw;
static unsigned redraws;
static volatile sig_atomic_t visible;

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

void progress_show(const char *activity, double fraction) {
    if (state == NOT_STARTED) {
        state = isatty(STDERR_FILENO) ? ENABLED : DISABLED;
        next_redraw = now() + FIRST_DELAY;
    }
    if (state == DISABLED || now() < next_redraw)
        return;
    next_redraw = now() + REDRAW_INTERVAL;
    visible = true;
    if (fraction < 0)
        fprintf(stderr, "%s%s %c", ERASE_LINE, activity, "|/-\\"[redraws++ % 4]);
    else
        fprintf(stderr, "%s%s %.0f%%", ERASE_LINE, activity, 100 * fraction);
}

void progress_clear(void) {
    if (visible && write(STDERR_FILENO, ERASE_LINE, sizeof ERASE_LINE - 1) > 0)
        visible = false;
}

void progress_disable(void) {
    progress_clear();
    state = DISABLED;
}
