"""The data folder: the database, its documents and their migrations, backups and recovery."""
