"""Teaching the topics with answers, and checking their shares on a random sample."""

from crosstopic.review.answer_files import check_from_file, questions, teach_from_file
from crosstopic.review.asking import Likely, likely, prepare, rows_to_check, rows_to_teach, topics
from crosstopic.review.chat_teacher import ChatTeacher, forget_models, teach_with_chat
from crosstopic.review.codes import teach_from_column
from crosstopic.review.figures import Status, shares, status
from crosstopic.review.teaching import add_category, check, describe, forget, keep_only_categories, teach, undo

__all__ = [
    "ChatTeacher",
    "Likely",
    "Status",
    "add_category",
    "check",
    "check_from_file",
    "describe",
    "forget",
    "forget_models",
    "keep_only_categories",
    "likely",
    "prepare",
    "questions",
    "rows_to_check",
    "rows_to_teach",
    "shares",
    "status",
    "teach",
    "teach_from_column",
    "teach_from_file",
    "teach_with_chat",
    "topics",
    "undo",
]
