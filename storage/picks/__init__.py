"""What picks are learned from and chosen among."""
