"""The trained models, the scenes they learn from, and their training."""
