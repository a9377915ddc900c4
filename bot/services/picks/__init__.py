"""Papers that a group would want to see, by people whom it does not follow."""
