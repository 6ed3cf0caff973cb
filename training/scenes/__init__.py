"""Random dice, tables, lamps and lenses, drawn with `models.scenes`."""
