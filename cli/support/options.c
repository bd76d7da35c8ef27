#include "support/options.h"

#include "support/decimal.h"
#include "support/memory.h"

#include <assert.h>
#include <errno.h>
#include <float.h>
#include <getopt.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

/* What getopt_long returns: for a file, and for the first option that has no letter. */
enum { FILE_CODE = 1, FIRST_LONG_CODE = 256 };

static const option_spec help_option = {.name = "help", .letter = 'h', .help = "show this help"};

static int list_options(const command *chosen, const option_spec **list) {
    int count = 0;
    for (size_t table = 0; table < COUNT_OF(chosen->options); table++)
        for (const option_spec *each = chosen->options[table]; each && each->name; each++) {
            assert(count < MAX_OPTIONS - 1);
            list[count++] = each;
        }
    list[count++] = &help_option;
    return count;
}

static int code_of(const arguments *given, int index) {
    return given->options[index]->letter ? given->options[index]->letter : FIRST_LONG_CODE + index;
}

static bool take_file(arguments *given, const command *chosen, const char *word) {
    if (given->file_count == chosen->max_files)
        return fail("unexpected argument '%s'", word);
    given->files[given->file_count++] = word;
    return true;
}

static bool take_option(arguments *given, int code, const char *value, const char *word) {
    if (code == ':')
        return fail("%s needs a value", word);
    for (int i = 0; i < given->option_count; i++) {
        if (code_of(given, i) != code)
            continue;
        const option_spec *found = given->options[i];
        const char **values = given->values[i];
        if (found->value && values[found->per_file])
            return fail("--%s is given too many times", found->name);
        values[found->per_file && values[0]] = value ? value : "";
        return true;
    }
    return fail("unknown option '%s'", word);
}

static bool check_files(const arguments *given, const command *chosen) {
    if (given->file_count < chosen->min_files)
        return fail("%s needs %s", chosen->name,
                    chosen->min_files == 1 ? "a file, or - for standard input" : "two files");
    for (int i = 0; i < given->option_count; i++)
        if (given->values[i][1] && given->file_count < 2)
            return fail("--%s is given twice, but there is one file", given->options[i]->name);
    return true;
}

bool arguments_parse(arguments *given, const command *chosen, int count, char **words) {
    *given = (arguments){0};
    given->option_count = list_options(chosen, given->options);
    struct option long_forms[MAX_OPTIONS + 1] = {{0}};
    char letters[2 * MAX_OPTIONS + 3] = "-:"; /* files come in their turn, and the messages are ours */
    for (int i = 0; i < given->option_count; i++) {
        const option_spec *each = given->options[i];
        long_forms[i] =
            (struct option){each->name, each->value ? required_argument : no_argument, NULL, code_of(given, i)};
        if (each->letter)
            sprintf(letters + strlen(letters), "%c%s", each->letter, each->value ? ":" : "");
    }
    for (;;) {
        const char *word = words[optind];
        int code = getopt_long(count, words, letters, long_forms, NULL);
        if (code == -1)
            break;
        if (!(code == FILE_CODE ? take_file(given, chosen, optarg) : take_option(given, code, optarg, word)))
            return false;
    }
    for (int i = optind; i < count; i++)
        if (!take_file(given, chosen, words[i]))
            return false;
    given->wants_help = option_text(given, help_option.name) != NULL;
    return given->wants_help || check_files(given, chosen);
}

void print_help(const command *chosen) {
    printf("Usage: abut %s %s\n\n%s\nOptions:\n", chosen->name, chosen->synopsis, chosen->description);
    const option_spec *list[MAX_OPTIONS];
    int count = list_options(chosen, list);
    for (int i = 0; i < count; i++) {
        char form[64];
        snprintf(form, sizeof form, "--%s %s", list[i]->name, list[i]->value ? list[i]->value : "");
        if (list[i]->letter)
            printf("  -%c, %-22s%s\n", list[i]->letter, form, list[i]->help);
        else
            printf("      %-22s%s\n", form, list[i]->help);
    }
    printf("\nExamples:\n%s", chosen->examples);
}

const char *option_text_for_file(const arguments *given, const char *name, int file) {
    for (int i = 0; i < given->option_count; i++)
        if (strcmp(given->options[i]->name, name) == 0)
            return given->values[i][file] ? given->values[i][file] : given->values[i][0];
    return NULL;
}

const char *option_text(const arguments *given, const char *name) {
    return option_text_for_file(given, name, 0);
}

bool option_number(const arguments *given, const char *name, double min, double max, double *value) {
    const char *text = option_text(given, name);
    if (!text || (decimal_parse(text, strlen(text), '.', value) && *value >= min && *value <= max))
        return true;
    if (max == DBL_MAX)
        return fail("--%s takes a finite number, %g or more, not '%s'", name, min, text);
    return fail("--%s takes a number from %g to %g, not '%s'", name, min, max, text);
}

bool option_whole(const arguments *given, const char *name, uint64_t min, uint64_t max, uint64_t *value) {
    const char *text = option_text(given, name);
    if (!text)
        return true;
    errno = 0;
    *value = strtoull(text, NULL, 10);
    if (*text && !text[strspn(text, "0123456789")] && errno == 0 && *value >= min && *value <= max)
        return true;
    return fail("--%s takes a whole number from %" PRIu64 " to %" PRIu64 ", not '%s'", name, min, max, text);
}

bool choose(const char *name, const char *text, const char *const *choices, int *choice) {
    if (!text)
        return true;
    for (int i = 0; choices[i]; i++)
        if (strcmp(text, choices[i]) == 0) {
            *choice = i;
            return true;
        }
    char *list = NULL;
    for (int i = 0; choices[i]; i++)
        append(&list, "%s%s", i == 0 ? "" : choices[i + 1] ? ", " : " or ", choices[i]);
    complain("%s takes %s, not '%s'", name, list, text);
    free(list);
    return false;
}
