"""Run by `make` before it builds `.venv`, so it must work on any Python. The range is pyproject.toml's."""

import sys

if __name__ == "__main__":
    version = tuple(sys.version_info[:2])
    if not (3, 11) <= version <= (3, 13):
        sys.exit(
            "Proxima Companion needs Python 3.11 to 3.13, and this is {}.{}. ".format(*version)
            + "Install one, and name it: make PYTHON=python3.13"
        )
