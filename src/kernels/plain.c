#define KERNEL_TABLE abut_plain_kernels
#include "kernels/table.inc"
