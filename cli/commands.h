/* The commands, each defined in the file of its name. */
#ifndef CLI_COMMANDS_H
#define CLI_COMMANDS_H

#include "support/options.h"

extern const command pairs_command, nearest_command, draw_command, fit_command;

#endif
