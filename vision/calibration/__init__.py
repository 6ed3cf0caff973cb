"""The profile of a table's dice: learning it, checking it and storing it."""
