#!/bin/sh
# macOS: runs the bot, starts it again if it fails, and keeps the Mac awake. See docs/hosting.md.
cd "$(dirname "$0")/.." || exit 1
if command -v caffeinate >/dev/null; then
    caffeinate -i -w $$ &
fi
until .venv/bin/dudo run; do
    sleep 15
done
