"""The Review page: teaching the topics, and checking their shares."""
