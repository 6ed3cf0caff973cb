"""Space Base, with The Mysteries of Terra Proxima."""
