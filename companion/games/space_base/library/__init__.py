"""How cards get into the library: entered one by one, dealt into hands, or shared as a file."""
