"""Limits on the names that a user can give to topics."""

OTHER_LABEL = "Other"  # reserved for the texts that belong to no topic
LONGEST_LABEL = 200  # characters
