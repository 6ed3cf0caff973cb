"""The application: rules, the running table, lights and commands."""
