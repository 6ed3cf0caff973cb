"""The running table: one path for commands, the log, storage, seats, and throws into rolls."""
