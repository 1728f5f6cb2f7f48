"""Other writers: a space of style for each language, and its kinds and writers."""
