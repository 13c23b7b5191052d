#!/usr/bin/env bash
# Trunk puts no hash in the names of a worker or a folder, so a cache could pair old ones with a new page.
# Trunk runs this after each build, and it adds one.
set -euo pipefail
cd "$TRUNK_STAGING_DIR"

hash=$(cat runner.js runner_bg.wasm | cksum | cut -d ' ' -f 1)
mv runner.js "runner-$hash.js"
mv runner_bg.wasm "runner-${hash}_bg.wasm"
course=course-$(cat course/*.txt | cksum | cut -d ' ' -f 1)
mv course "$course"
sed -e "s#\./course#$course#" -e "s/runner\.js/runner-$hash.js/" -e "s/runner_bg\.wasm/runner-${hash}_bg.wasm/" index.html >renamed.html
mv renamed.html index.html
