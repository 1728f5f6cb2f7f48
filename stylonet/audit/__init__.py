"""From documents to a case: only each writer's own words, in one spelling, sorted into works."""
