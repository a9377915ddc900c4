"""The use cases, shared by the terminal and Discord."""
