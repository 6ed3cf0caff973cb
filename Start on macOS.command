#!/bin/bash
# Double-click this. It installs what is needed the first time, and opens the host's page.
cd "$(dirname "$0")" || exit
PATH=$PATH:/opt/homebrew/bin:/usr/local/bin

# Not python3, which on a Mac is too old, or only offers to install the developer tools.
for python in python3.13 python3.14 python3.12 python3.11; do
    if "$python" install/check_python.py 2>/dev/null; then exec "$python" install/start.py "$@"; fi
done
echo "Proxima Companion needs Python 3.11 to 3.14 (to 3.13 on an Intel Mac), and none was found."
echo "Install Python 3.13 from https://www.python.org/downloads/macos/"
echo "and then double-click this file again."
exit 1
