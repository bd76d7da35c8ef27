/* All of abut: which boxes and spheres touch, exactly, in any dimension. */
#ifndef ABUT_H
#define ABUT_H

#include "core.h"
#include "index.h"
#include "motion.h"
#include "pairs.h"
#include "world.h"

#endif
