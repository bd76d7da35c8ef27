#include "support/output.h"

#include "support/memory.h"
#include "support/progress.h"

#include <errno.h>
#include <limits.h>
#include <signal.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MAX_LINKS = 40 };

static const int fatal_signals[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGPIPE, SIGXCPU};

/* The unfinished file, where a signal handler can find it. */
static char draft[PATH_MAX];
static volatile sig_atomic_t draft_exists;

static void remove_draft(void) {
    if (draft_exists)
        unlink(draft);
    draft_exists = false;
}

/* Dying of the same signal tells the shell what happened, so that Ctrl-C also stops a script's loop. */
static void clean_up_and_die(int number) {
    remove_draft();
    progress_clear();
    signal(number, SIG_DFL);
    raise(number);
}

void output_guard_process(void) {
    atexit(remove_draft);
    signal(SIGXFSZ, SIG_IGN); /* a limit on file size becomes a write error */
    for (size_t i = 0; i < COUNT_OF(fatal_signals); i++) {
        struct sigaction inherited, ours = {.sa_handler = clean_up_and_die};
        if (sigaction(fatal_signals[i], NULL, &inherited) == 0 && inherited.sa_handler != SIG_IGN)
            sigaction(fatal_signals[i], &ours, NULL);
    }
}

static int directory_length(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? (int)(slash - path) + 1 : 0;
}

/* The open descriptor that a path such as /dev/fd/3 stands for, or -1. */
static int descriptor_named(const char *path) {
    static const char *const directories[] = {"/dev/fd/", "/proc/self/fd/"};
    for (size_t i = 0; i < COUNT_OF(directories); i++) {
        size_t length = strlen(directories[i]);
        if (strncmp(path, directories[i], length) != 0)
            continue;
        char *end;
        long descriptor = strtol(path + length, &end, 10);
        if (end > path + length && !*end && descriptor >= 0 && descriptor <= INT_MAX)
            return (int)descriptor;
    }
    return -1;
}

/* Unlike realpath, this follows a link to a file that does not exist yet, and stops at a descriptor. */
static char *follow_links(const char *path) {
    char *current = NULL, link[PATH_MAX];
    append(&current, "%s", path);
    for (int i = 0; i < MAX_LINKS && descriptor_named(current) < 0; i++) {
        ssize_t length = readlink(current, link, sizeof link);
        if (length <= 0)
            break;
        current[link[0] == '/' ? 0 : directory_length(current)] = '\0';
        append(&current, "%.*s", (int)length, link);
    }
    return current;
}

static int create_draft(const char *target) {
    if (snprintf(draft, sizeof draft, "%.*s.abut-XXXXXX", directory_length(target), target) >= (int)sizeof draft) {
        errno = ENAMETOOLONG;
        return -1;
    }
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    int descriptor = mkstemp(draft);
    draft_exists = descriptor >= 0;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return descriptor;
}

/* The draft gets the owner and permissions that writing in place would have left, as far as the system allows. */
static FILE *open_draft(const char *target, const struct stat *existing) {
    if (existing && access(target, W_OK) != 0)
        return NULL;
    int descriptor = create_draft(target);
    if (descriptor < 0)
        return NULL;
    mode_t mask = umask(0);
    umask(mask);
    mode_t mode = existing ? existing->st_mode & 0777 : 0666 & ~mask;
    if (existing && fchown(descriptor, existing->st_uid, existing->st_gid) != 0 &&
        fchown(descriptor, (uid_t)-1, existing->st_gid) != 0)
        mode &= ~(mode_t)S_IRWXG | (mode & S_IRWXO) << 3; /* another group gets no more than everyone had */
    fchmod(descriptor, mode);
    return fdopen(descriptor, "wb");
}

static bool is_an_input(const struct stat *file, const arguments *given) {
    for (int i = 0; i < given->file_count; i++) {
        struct stat input;
        int status = strcmp(given->files[i], "-") == 0 ? fstat(STDIN_FILENO, &input) : stat(given->files[i], &input);
        if (status == 0 && input.st_dev == file->st_dev && input.st_ino == file->st_ino)
            return true;
    }
    return false;
}

bool output_open(output *out, const arguments *given) {
    const char *path = option_text(given, "output");
    *out = (output){.file = stdout};
    if (!path || strcmp(path, "-") == 0)
        return true;
    struct stat existing;
    bool exists = stat(path, &existing) == 0;
    if (!exists && (errno != ENOENT || !*path))
        return fail("cannot write '%s': %s", path, strerror(errno));
    if (exists && S_ISREG(existing.st_mode) && is_an_input(&existing, given))
        return fail("%s is also an input, and would be lost; give -o another name", path);

    *out = (output){.path = path};
    char *target = follow_links(path);
    int descriptor = descriptor_named(target);
    if (descriptor >= 0)
        out->file = (descriptor = dup(descriptor)) < 0 ? NULL : fdopen(descriptor, "wb");
    else if (exists && !S_ISREG(existing.st_mode))
        out->file = fopen(path, "wb");
    else if ((out->file = open_draft(target, exists ? &existing : NULL))) {
        out->target = target;
        out->replaces = exists;
        return true;
    }
    if (!out->file)
        complain("cannot write %s: %s", path, strerror(errno));
    free(target);
    return out->file != NULL;
}

static void check(output *out, bool succeeded) {
    if (!succeeded && !out->error)
        out->error = errno ? errno : EIO;
}

bool output_write(output *out, const void *bytes, size_t size) {
    check(out, !out->error && fwrite(bytes, 1, size, out->file) == size);
    return !out->error;
}

bool output_finish(output *out, bool complete) {
    progress_clear();
    check(out, fflush(out->file) == 0 && !ferror(out->file));
    if (complete && out->replaces) /* or a power cut could take both the old file and the new */
        check(out, fsync(fileno(out->file)) == 0 || errno == EINVAL);
    if (out->file != stdout)
        check(out, fclose(out->file) == 0);
    if (out->target && complete && !out->error) {
        check(out, rename(draft, out->target) == 0);
        draft_exists = out->error != 0;
    }
    remove_draft();
    free(out->target);
    if (out->error && out->error != EPIPE) /* a reader that has seen enough needs no message */
        complain("cannot write %s: %s%s", out->path ? out->path : "standard output", strerror(out->error),
                 out->replaces ? "; the file is as it was" : "");
    return complete && !out->error;
}
