"""The data folder: the database, its documents and how values are stored in them."""
