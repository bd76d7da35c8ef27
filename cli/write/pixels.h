/* Draws any number of shapes in bounded size, as runs of the pixels that their outlines cross. */
#ifndef CLI_PIXELS_H
#define CLI_PIXELS_H

#include "write/scene.h"

/* The rows of one file that are, or are not, paired. */
void pixels_write(FILE *svg, const scene *drawn, const view *window, int file, bool paired);

#endif
