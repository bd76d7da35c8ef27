/* The one line on standard error that tells how a file was read. */
#ifndef CLI_ACCOUNT_H
#define CLI_ACCOUNT_H

#include "read/input.h"

void print_account(const input *in, bool with_name);

#endif
