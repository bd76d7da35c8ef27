/* The reader of each format. Each fills in an input that has only its name, and reports any failure. */
#ifndef CLI_FORMATS_H
#define CLI_FORMATS_H

#include "read/input.h"
#include "read/source.h"

#define NPY_MAGIC "\x93NUMPY"

bool table_read(input *in, source *from, const read_settings *settings, dictionary *groups);
bool bed_read(input *in, source *from, const read_settings *settings, dictionary *groups);
bool npy_read(input *in, source *from, const read_settings *settings, dictionary *groups);

/* Its first row is a chromosome such as chr1, then two whole numbers, with tabs between. */
bool looks_like_bed(span head);

#endif
