"""The blind rating study: set it up, hand out links, collect scores, and analyse them."""

from typing import TYPE_CHECKING

from crosstopic.lazy import on_first_use

if TYPE_CHECKING:
    from crosstopic.study.judgements import export_judgements, judgements_of, read_judgements
    from crosstopic.study.records import (
        add_evaluators,
        delete_study,
        evaluators_of,
        invitations,
        load_study,
        remove_evaluator,
        revoke,
        save_study,
        set_note,
        study_names,
    )
    from crosstopic.study.report import study_report
    from crosstopic.study.results import analyse, analyse_study
    from crosstopic.study.setup import create_study, prepare_study
    from crosstopic.study.summary import notices, settings_of
    from crosstopic.study.workload import planned_loads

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
    "notices",
    "planned_loads",
    "prepare_study",
    "read_judgements",
    "remove_evaluator",
    "revoke",
    "save_study",
    "set_note",
    "settings_of",
    "study_names",
    "study_report",
]

# Lazy imports, so that the command line can import `design` without loading large libraries.
__getattr__, __dir__ = on_first_use(
    __name__,
    __all__,
    {
        "add_evaluators": "records:add_evaluators",
        "analyse": "results:analyse",
        "analyse_study": "results:analyse_study",
        "create_study": "setup:create_study",
        "delete_study": "records:delete_study",
        "evaluators_of": "records:evaluators_of",
        "export_judgements": "judgements:export_judgements",
        "invitations": "records:invitations",
        "judgements_of": "judgements:judgements_of",
        "load_study": "records:load_study",
        "notices": "summary:notices",
        "planned_loads": "workload:planned_loads",
        "prepare_study": "setup:prepare_study",
        "read_judgements": "judgements:read_judgements",
        "remove_evaluator": "records:remove_evaluator",
        "revoke": "records:revoke",
        "save_study": "records:save_study",
        "set_note": "records:set_note",
        "settings_of": "summary:settings_of",
        "study_names": "records:study_names",
        "study_report": "report:study_report",
    },
)
