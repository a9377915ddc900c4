"""What goes into each message, in what order, and when."""
