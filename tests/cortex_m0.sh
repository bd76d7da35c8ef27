#!/bin/sh
# Builds each integer function of distance.h for a Cortex-M0, and fails if any needs a helper or a library, or if
# docs/distance.md gives another code size.
set -eu
cd "$(dirname "$0")/.."
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# Compiles the functions named after the optimisation level, each kept by taking its address.
compile() {
    level=$1
    shift
    {
        echo '#include <abut/distance.h>'
        for name; do echo "__typeof__($name) *keep_$name = $name;"; done
    } | arm-none-eabi-gcc -mcpu=cortex-m0 -mthumb -std=c11 -ffreestanding "$level" -Wall -Wextra -Wpedantic \
        -Wconversion -Wdouble-promotion -Werror -Iinclude -x c -c - -o "$work/code.o"
}

names=$(grep -oE 'abut_[a-z0-9_]+_i(16|32)' include/abut/distance.h)
for level in -O0 -Os -O2; do
    # shellcheck disable=SC2086
    compile "$level" $names
    undefined=$(arm-none-eabi-nm --undefined-only "$work/code.o")
    if [ -n "$undefined" ]; then
        printf 'At %s, the integer functions need:\n%s\n' "$level" "$undefined" >&2
        exit 1
    fi
done

status=0
for name in $names; do
    compile -Os "$name"
    bytes=$(arm-none-eabi-size "$work/code.o" | awk 'NR == 2 { print $1 }')
    printf '%-32s %4d bytes\n' "$name" "$bytes"
    # Another version of the compiler may differ a little.
    stated=$(awk -F '|' -v name="\`$name\`" 'index($2, name) && $3 + 0 { print $3 + 0 }' docs/distance.md)
    if [ -n "$stated" ] && { [ "$bytes" -gt $((stated * 5 / 4)) ] || [ "$bytes" -lt $((stated * 3 / 4)) ]; }; then
        echo "docs/distance.md says $stated bytes for $name" >&2
        status=1
    fi
done
exit $status
