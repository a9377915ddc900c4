"""What each place follows, and what its users have said."""
