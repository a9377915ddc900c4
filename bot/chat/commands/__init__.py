"""One file for each command, with the handlers of its buttons and menus.

A handler reads its input, makes one call to a service, and replies.
"""
