"""The same commands, from a page in the user's own browser."""
