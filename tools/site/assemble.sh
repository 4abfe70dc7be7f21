#!/bin/sh
# Usage: assemble.sh MODULE FOLDER
# Lays the site out in FOLDER. Every file but index.html has its content's checksum in its path, so that no cache can
# mix two versions of the site.
set -eu
module=$1 site=$2
rm -rf "$site"
mkdir -p "$site/files" "$site/page"
cp -R tools/board/page/* "$site/page"
cp -f tools/site/page/transport.js tools/site/page/downloads.js "$site/page"
cp "$module" src/assets/*.net "$site/files"
sed '/^import /d' tools/site/page/module.js tools/site/page/worker.js >"$site/files/worker.js"
for book in src/assets/*.book; do split -b 128k "$book" "$site/files/${book##*/}."; done

cd "$site/files"
files=$(cksum -- * | while read -r sum size name; do
    mv "$name" "$sum-$name"
    echo "$sum $size $name"
done | paste -s -d , -)

cd ..
page=page-$(find page -type f | LC_ALL=C sort | xargs cksum | cksum | cut -d ' ' -f 1)
mv page "$page"
# With these links the browser asks for all modules at once, and not import by import.
links=$(find "$page" -name '*.js' ! -name start.js ! -name types.js | sed 's|.*|<link rel="modulepreload" href="&">|' | tr -d '\n')
sed -E -e "s,(href|src)=\",&$page/,g" -e "s|</head>|<meta name=\"files\" content=\"$files\">$links&|" "$page/index.html" >index.html
rm "$page/index.html"
