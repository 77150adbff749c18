"""Teaching the topics with answers, and checking their shares on a random sample."""

from crosstopic.review.asking import Likely, likely, prepare, rows_to_check, rows_to_teach, topics
from crosstopic.review.figures import Status, shares, status
from crosstopic.review.teaching import add_category, carry_over, check, describe, forget, teach, undo

__all__ = [
    "Likely",
    "Status",
    "add_category",
    "carry_over",
    "check",
    "describe",
    "forget",
    "likely",
    "prepare",
    "rows_to_check",
    "rows_to_teach",
    "shares",
    "status",
    "teach",
    "topics",
    "undo",
]
