"""What is prepared from a collection, and the topics that were found in it."""
