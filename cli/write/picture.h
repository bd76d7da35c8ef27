/* A scene as an SVG document. */
#ifndef CLI_PICTURE_H
#define CLI_PICTURE_H

#include "write/scene.h"

void picture_write(FILE *svg, const scene *drawn);

#endif
