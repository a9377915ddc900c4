"""An author's papers, and the people who share a name."""
