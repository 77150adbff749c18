"""Everything that Crosstopic keeps on disk."""
