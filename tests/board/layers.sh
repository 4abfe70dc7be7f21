#!/bin/sh
# Shows that tools/dev/layers.awk refuses each way in which a front end could include the engine.
set -eu
root=$(cd "$(dirname "$0")/../.." && pwd)
tree=$(mktemp -d)
trap 'rm -rf "$tree"' EXIT
cd "$tree"
ln -s "$root/src" src
mkdir -p tools/board tools/site tools/common
echo '#include "core/game.h"' >tools/common/inner.h
echo '#include "common/inner.h"' >tools/common/outer.h

# Usage: passes FILE HEADER
passes() {
    echo "#include $2" >"$1"
    awk -f "$root/tools/dev/layers.awk" "$1" >/dev/null
}

for file in tools/board/sample.c tools/site/sample.c; do
    for header in '"isolde.h"' '"base/text.h"' '<stdio.h>'; do
        passes $file "$header" || { echo "layers.awk refuses $header in $file" && exit 1; }
    done
    for header in '"engine/engine.h"' '<pgn/pgn.h>' '"base/bitboard.h"' '"common/outer.h"' '"../../src/core/game.h"'; do
        if passes $file "$header"; then echo "layers.awk allows $header in $file" && exit 1; fi
    done
done
