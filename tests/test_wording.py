"""A message names a setting once, and each interface words it in its own terms."""

import ast
import re
from pathlib import Path

import pytest

import crosstopic
from crosstopic.display.messages import for_readers, worded
from crosstopic_dashboard.components.text import in_controls
from support.data import TEXTS, run_cli

CORE = Path(crosstopic.__file__).parent


def test_one_error_names_a_keyword_a_flag_or_a_control():
    with pytest.raises(crosstopic.CrosstopicError, match="give it as `index`") as raised:
        crosstopic.search("jaguar", "elasticsearch", url="http://127.0.0.1:9")
    assert raised.value.settings == ("index",)
    assert in_controls(raised.value).endswith("give it as “Index”.")
    done = run_cli("search", "jaguar", "--source", "elasticsearch", "--url", "http://127.0.0.1:9")
    assert done.stderr.endswith("give it as --index.\n")


def test_a_controls_label_takes_no_article():
    assert in_controls("Add examples to the `categories`.") == "Add examples to “My own categories”."
    assert in_controls("Your `themes` were not used.") == "“Your own themes” were not used."


def test_a_methods_option_is_named_as_the_command_takes_it():
    done = run_cli("cluster", "-", "-O", "granularity=9", input="\n".join(TEXTS))
    assert "-O granularity must be a whole number from -3 to 3" in done.stderr


@pytest.mark.parametrize(
    ("setting", "control"),
    [
        ("day_first", "Date order"),
        ("url", "Search server's address"),
        ("translator_url", "Translator's address"),
        ("translator_model", "Model"),
        ("enrich", "Further languages"),
        ("wordnet", "WordNet's folder"),
        ("text_column", "Text column"),
    ],
)
def test_the_pages_name_the_control(setting, control):
    assert in_controls(f"It failed. Try `{setting}`.") == f"It failed. Try “{control}”."


def test_advice_that_cannot_be_followed_here_is_left_out_and_the_matter_stays():
    message = "These `vectors` do not fit. Give other `vectors`. Nothing was lost."
    assert in_controls(message) == for_readers(message) == "These vectors do not fit. Nothing was lost."


def test_the_users_own_text_is_not_reworded():
    message = "There is no column 'my `k` values'. Left out: “`seed`. Two”. Set `k`."
    assert worded(message, {"k": "--k", "seed": "--seed"}) == message.replace("Set `k`", "Set --k")


def test_no_text_outside_the_command_line_names_one_of_its_flags():
    found = [
        f"{path.name}: {node.value}"
        for path in CORE.rglob("*.py")
        if "cli" not in path.relative_to(CORE).parts
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(node, ast.Constant) and re.search(r"(^|\s)(--(?!extra )[a-z]|-O )", str(node.value))
    ]
    assert found == []
