"""The operator's own .bib file, which adds works to a group's list and corrects listed ones.

`syntax` finds the entries, `describing` makes a work of each, and `merging` puts them on the list.
`reader` runs the first two, which load bibtexparser, so import it only when there is a file.
"""
