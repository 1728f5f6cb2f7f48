"""A passage's scores, by one path that validation, verdicts and simulation share."""
