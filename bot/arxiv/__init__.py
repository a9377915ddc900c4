"""The gate, and one module per arXiv interface."""
