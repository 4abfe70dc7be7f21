#!/bin/sh
# Usage: embed.sh LIST FILE...
# Writes C source that defines the array of Assets LIST (see src/base/assets.h), holding the files.
set -eu
list=$1
shift
echo '#include "base/assets.h"'
echo "const Asset ${list}[] = {"
for file in "$@"; do
    echo "{\"${file##*/}\", (const unsigned char *)\"\""
    od -An -v -to1 "$file" | sed -e 's/ *$//' -e 's/  */\\/g' -e 's/.*/"&"/'
    echo ", $(wc -c <"$file")},"
done
echo '{0}};'
