"""From documents to numbers: tokens, counts, the families of features and their scaling."""
