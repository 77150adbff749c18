"""Which columns are the rating, the date and the groups, and how each is read. Start at `deciding`."""
