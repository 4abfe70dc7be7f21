#!/bin/sh
# Usage: man.sh PAGE PROGRAM VERSION DATADIR
# Writes the man page, with the program's --help in place of the line @HELP@, so that the two cannot differ.
# A program that was built for another machine cannot say, and its page refers to --help.
set -eu
HELP=$("$2" --help 2>/dev/null) || HELP="See ${2##*/} --help."
HELP=$(printf '%s\n' "$HELP" | sed -e 's/\\/\\e/g' -e 's/-/\\-/g' -e "s/'/\\\\(aq/g" -e 's/^/\\\&/')
export HELP VERSION="$3" DATADIR="$4"
awk '
function put(name,    at) {
    if ((at = index($0, "@" name "@"))) $0 = substr($0, 1, at - 1) ENVIRON[name] substr($0, at + length(name) + 2)
}
{ put("VERSION"); put("DATADIR"); put("HELP"); print }' "$1"
