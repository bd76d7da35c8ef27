/* Picks the command and runs it. */
#include "commands.h"
#include "support/messages.h"
#include "support/output.h"

#include <abut/abut.h>
#include <string.h>

static const command *const commands[] = {
    &pairs_command, &nearest_command, &draw_command, &fit_command, NULL,
};

static void print_overview(FILE *stream) {
    fputs("abut finds exactly which boxes and spheres touch.\n\n"
          "Usage: abut COMMAND [FILE...] [OPTION...]\n\nCommands:\n",
          stream);
    for (const command *const *each = commands; *each; each++)
        fprintf(stream, "  %-9s%s\n", (*each)->name, (*each)->summary);
    fputs("\n'abut COMMAND --help' has the options and examples, and 'man abut' the file formats.\n"
          "'abut --version' prints the version.\n",
          stream);
}

static const command *find_command(const char *name) {
    for (const command *const *each = commands; *each; each++)
        if (strcmp((*each)->name, name) == 0)
            return *each;
    fail("'%s' is not a command; 'abut --help' lists them", name);
    return NULL;
}

static exit_status finish_printing(void) {
    output printed = {.file = stdout};
    return output_finish(&printed, true) ? EXIT_DONE : EXIT_FAILED;
}

static exit_status run_command(const command *chosen, int count, char **words) {
    arguments given;
    exit_status status = EXIT_USAGE;
    if (arguments_parse(&given, chosen, count, words)) {
        if (given.wants_help) {
            print_help(chosen);
            return finish_printing();
        }
        status = chosen->run(&given);
    }
    if (status == EXIT_USAGE)
        note("Usage: abut %s %s\n'abut %s --help' has the options and examples.", chosen->name, chosen->synopsis,
             chosen->name);
    return status;
}

static exit_status run(int count, char **words) {
    if (count < 2) {
        print_overview(stderr);
        return EXIT_USAGE;
    }
    if (strcmp(words[1], "--version") == 0) {
        puts("abut " ABUT_VERSION);
        return finish_printing();
    }
    bool help = strcmp(words[1], "--help") == 0 || strcmp(words[1], "-h") == 0 || strcmp(words[1], "help") == 0;
    if (help && count == 2) {
        print_overview(stdout);
        return finish_printing();
    }
    const command *chosen = find_command(words[help ? 2 : 1]);
    if (!chosen)
        return EXIT_USAGE;
    if (!help)
        return run_command(chosen, count - 1, words + 1);
    print_help(chosen);
    return finish_printing();
}

int main(int count, char **words) {
    output_guard_process();
    return (int)run(count, words);
}
