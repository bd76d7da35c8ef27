/* All of abut: which boxes and spheres touch, exactly, in any dimension. */
#ifndef ABUT_H
#define ABUT_H

#include "core.h"
#include "distance.h"
#include "index.h"
#include "lengths.h"
#include "motion.h"
#include "pairs.h"
#include "shapes.h"
#include "world.h"

#endif
