"""Stand-ins for the libraries that need a Pi, each as strict as the real one."""
