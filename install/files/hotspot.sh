#!/bin/sh
# Starts the hotspot unless the Pi is on a network. It then stays up until the Pi restarts, since going back
# to a network that came into range would drop every phone in the middle of a game.
set -eu

online() {
    LC_ALL=C nmcli --terse --fields TYPE,STATE device status | grep -Eq '^(wifi|ethernet):connected'
}

# Three looks, so that a Pi that is only reconnecting is left alone.
for _ in 1 2 3; do
    if online; then exit 0; fi
    nmcli radio wifi on
    sleep 10
done
online || nmcli connection up id proxima-companion
