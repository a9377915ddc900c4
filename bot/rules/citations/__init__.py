"""Which citations are news, and how they are summed up and told."""
