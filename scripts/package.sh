#!/usr/bin/env bash
# Turns dist/ into release/: a zip of the site, and the whole site as one file.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

version=$(sed -n 's/^version = "\(.*\)"/\1/p' Cargo.toml | head -n 1)
rm -rf release
mkdir release
(cd dist && zip -qr9X "../release/threadgrid-$version.zip" .)

base64_of() { openssl base64 -A -in "$1"; }
hash_of() { echo "'sha256-$(openssl dgst -sha256 -binary "$1" | openssl base64 -A)'"; }
glue=$(echo dist/threadgrid-*.js)
wasm=$(echo dist/threadgrid-*.wasm)

# A page on disk may not fetch its neighbours, so they move inside it, and the policy names the
# glue script by its hash.
{
  sed -E \
    -e "s#script-src 'self'#script-src $(hash_of "$glue")#" \
    -e "s#connect-src 'self'#connect-src data:#" \
    -e 's#<script[^>]*></script>##g' \
    -e 's#<template[^>]*></template>##' \
    -e 's#<meta[^>]*og:image[^>]*>##' \
    -e "s#href=\"?icon.svg\"?#href=\"data:image/svg+xml;base64,$(base64_of dist/icon.svg)\"#" \
    -e 's#</(body|html)>##g' \
    dist/index.html
  printf '<script>'
  cat "$glue"
  printf '</script><template id="runner" data-script="data:text/javascript;base64,'
  base64_of dist/runner-*.js
  printf '" data-module="data:application/wasm;base64,'
  base64_of dist/runner-*.wasm
  for file in course/*.txt; do
    printf '" data-course-%s="data:text/plain;base64,' "$(basename "$file" .txt)"
    base64_of "$file"
  done
  printf '"></template><template data-wasm="data:application/wasm;base64,'
  base64_of "$wasm"
  printf '"></template></body></html>\n'
} >release/threadgrid.html

echo "Wrote release/threadgrid-$version.zip and release/threadgrid.html"
