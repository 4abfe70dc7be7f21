#!/bin/sh
# Usage: embed.sh LIST FOLDER FILE...
# Writes C source that defines the array of Assets LIST (see src/base/assets.h), holding the files under
# their paths from FOLDER.
set -eu
list=$1 folder=$2
shift 2
echo '#include "base/assets.h"'
echo "const Asset ${list}[] = {"
for file in "$@"; do
    name=${file#"$folder"/}
    echo "{\"$name\", (const unsigned char *)\"\""
    od -An -v -to1 "$file" | sed -e 's/ *$//' -e 's/  */\\/g' -e 's/.*/"&"/'
    echo ", $(wc -c <"$file")},"
done
echo '{0}};'
