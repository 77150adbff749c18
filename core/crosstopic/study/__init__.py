"""The blind rating study: set it up, hand out links, collect scores, and analyse them."""

from crosstopic.study.judgements import export_judgements, judgements_of, read_judgements
from crosstopic.study.records import (
    add_evaluators,
    delete_study,
    evaluators_of,
    invitations,
    load_study,
    revoke,
    study_names,
)
from crosstopic.study.results import analyse, analyse_study
from crosstopic.study.setup import create_study

__all__ = [
    "add_evaluators",
    "analyse",
    "analyse_study",
    "create_study",
    "delete_study",
    "evaluators_of",
    "export_judgements",
    "invitations",
    "judgements_of",
    "load_study",
    "read_judgements",
    "revoke",
    "study_names",
]
