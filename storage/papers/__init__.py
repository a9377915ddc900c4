"""The local index of papers and their authors."""
