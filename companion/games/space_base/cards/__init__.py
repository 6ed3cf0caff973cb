"""Cards as data: their effects, their notation, the built-in tables and spreadsheets."""
