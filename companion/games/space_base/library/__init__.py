"""The card library as a file that can be shared."""
