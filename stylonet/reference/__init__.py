"""Other writers: their counts, and the space of style that is learned from them."""
