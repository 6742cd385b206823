#!/usr/bin/env bash
# Redraws every picture in this folder from the checkout. It needs Go, python3 and Chromium.
set -euo pipefail
cd "$(dirname "$0")"
bin=$(mktemp -d)
trap 'rm -rf "$bin"' EXIT
go build -o "$bin/galperin" ../../cmd/galperin
PATH=$bin:$PATH

# Twice the width that the pages show them at, for sharp screens.
galperin digits --plot pi.png --width 1120px >/dev/null
galperin plot setup 10 -o setup.png --width 1120px
galperin plot phase 100 -o phase.png --width 1120px
galperin plot phase 10 --restitution 0.9 -o spiral.png --width 800px
galperin plot positions 10 -o positions.png --width 1120px
galperin plot positions 10 --restitution 0.6 -o collapse.png --width 1120px
galperin plot velocities 10 -o velocities.png --width 1120px
galperin plot portrait 3 10 1e50 -o portrait.png --width 800px
galperin plot restitution 10 -o restitution.png --width 1120px
galperin plot wedge 10 -o wedge.png --width 1120px
galperin plot margin -o margin.png --width 1120px
galperin plot bits --budget 4s -o bits.png --width 1120px
galperin plot drift -o drift.png --width 800px
galperin plot accuracy -o accuracy.png --width 800px
galperin plot timestep -o timestep.png --width 1120px
galperin animate 10 -o blocks.gif --width 560 --duration 12s

(cd ../.. && python3 docs/img/terminal.py galperin judge dice examples/dice.py) >"$bin/judge.svg"
galperin explore -o "$bin/blocks.html"
go run ../../internal/explorer/screenshot "$bin/blocks.html" >"$bin/explorer.png"
mv "$bin/judge.svg" "$bin/explorer.png" .
