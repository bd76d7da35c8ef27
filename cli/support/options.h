/* A command describes its options in a table. Parsing and help both follow from it. */
#ifndef CLI_OPTIONS_H
#define CLI_OPTIONS_H

#include <stdbool.h>
#include <stdint.h>

enum { MAX_FILES = 2, MAX_OPTIONS = 32 };

typedef enum exit_status { EXIT_DONE, EXIT_FAILED, EXIT_USAGE } exit_status;

typedef struct option_spec {
    const char *name;  /* without the dashes; NULL ends a table */
    const char *value; /* what the help calls its value; NULL if it takes none */
    const char *help;
    char letter;   /* its short form, if any */
    bool per_file; /* given twice, the second value is for the second file */
} option_spec;

typedef struct arguments arguments;

typedef struct command {
    const char *name, *summary;
    const char *synopsis;               /* what follows the name in the usage line */
    const char *description, *examples; /* whole lines */
    const option_spec *options[3];      /* one table or more */
    int min_files, max_files;
    exit_status (*run)(const arguments *given);
} command;

struct arguments {
    const char *files[MAX_FILES];
    int file_count;
    bool wants_help;
    const option_spec *options[MAX_OPTIONS];
    const char *values[MAX_OPTIONS][MAX_FILES];
    int option_count;
};

/* words[0] is the command's name. Here and below, false means that a usage error has been reported. */
bool arguments_parse(arguments *given, const command *chosen, int count, char **words);

void print_help(const command *chosen);

/* NULL if the option was not given, "" if it was and takes no value. */
const char *option_text(const arguments *given, const char *name);
const char *option_text_for_file(const arguments *given, const char *name, int file);

/* These leave *value alone if the option was not given. */
bool option_number(const arguments *given, const char *name, double min, double max, double *value);
bool option_whole(const arguments *given, const char *name, uint64_t min, uint64_t max, uint64_t *value);

/* Sets *choice to the place of `text`, unless that is NULL, among `choices`, which end with NULL. `name` is
   for the message: "--form". */
bool choose(const char *name, const char *text, const char *const *choices, int *choice);

#endif
