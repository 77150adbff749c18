import json
import os
import shlex
import signal
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest

import crosstopic
from crosstopic.storage.folders import cache_folder
from support.data import TEXTS, as_csv, run_cli, sample_translator, untranslated


def output_of(*arguments, **options):
    done = run_cli(*arguments, **options)
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_cluster_reads_standard_input_and_prints_no_control_character():
    table = output_of(
        "cluster",
        "-",
        "--method",
        "fast",
        input=json.dumps(
            [{"text": text.replace("Express", "Express\x1b[2J"), "language": "en"} for text in TEXTS]
        ),
    )
    assert sum(line[0].isdigit() for line in table.splitlines()) == 3
    assert "\x1b" not in table


def test_cluster_translates_writes_saves_and_assigns(tmp_path, serve):
    (tmp_path / "in.csv").write_text(as_csv(untranslated()), encoding="utf-8")
    translator = "--translator", "libretranslate", "--translator-url", serve(sample_translator()).url
    assert (
        output_of(
            "cluster",
            tmp_path / "in.csv",
            "--method",
            "nmf",
            "--k",
            4,
            "-O",
            "gamma=2",
            *translator,
            "-o",
            tmp_path / "out.json",
            "--save",
            "cats",
        )
        == ""
    )
    written = json.loads((tmp_path / "out.json").read_bytes())
    assert (len(written["clusters"]), written["settings"]["options"]) == (4, {"gamma": 2})
    assert json.loads(output_of("analyses", "export", "cats", "--format", "json")) == written
    assigned = output_of("analyses", "assign", "cats", "-", "--format", "csv", input=untranslated()[1]["snippet"])
    assert "column 1,language,cluster,label" in assigned.splitlines()[0]


def test_search_sets_and_compare_work_together():
    found = json.loads(
        output_of("search", "jaguar", "--source", "files", "--query-in", "zh=捷豹", "--format", "json")
    )
    assert all(
        "捷豹" in row["title"] + row["snippet"] + str(row["columns"])
        for row in found["documents"]
        if row["language"] == "zh"
    )
    output_of("sets", "search", "apple", "mercury", "--source", "files")
    assert {entry["name"] for entry in json.loads(output_of("sets", "list", "--format", "json"))} == {
        "apple",
        "mercury",
    }
    table = output_of("compare", "set:apple", "--methods", "cltm,rb", "--gold", "topic", "--format", "csv")
    assert [line.split(",")[:2] for line in table.splitlines()] == [
        ["method", "clusters"],
        ["cltm", "5"],
        ["rb", "5"],
    ]


def test_experiment_prints_means_and_deviations():
    assert output_of("experiment", "gamma", "sample:microblog", "--gold", "topic", "--runs", 2).count(" ± ") == 19


def test_a_study_is_created_and_a_file_of_judgements_analysed(tmp_path):
    links = output_of(
        "study",
        "create",
        "s",
        "sample:jaguar",
        "sample:apple",
        "--methods",
        "rb,agglo",
        "--evaluators",
        3,
        "--server",
        "http://example.org",
    )
    assert links.count("http://example.org/rate/") == 3
    assert "too few ratings" in output_of("study", "results", "s")
    (tmp_path / "j.csv").write_text(output_of("study", "export", "s") + "a,q,rb,4,2\nb,q,rb,6,2\n")
    report = json.loads(output_of("study", "results", tmp_path / "j.csv", "--format", "json"))
    assert report["methods"]["rb"]["internal_similarity"]["mean"] == 5
    assert set(report["alpha"]) == {"internal_similarity", "external_distinctness"}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("cluster missing.csv", "missing.csv: Cannot read"),
        ("cluster in.txt --k 99", "k is 99"),
        ("cluster in.txt --k many", "integer"),
        ("cluster in.txt -o in.txt", "is an input"),
        ("cluster in.txt --format doc", "no format"),
        ("cluster in.txt -O fine", "NAME=VALUE"),
        ("compare in.txt --gold nothing", "no gold column"),
        ("study results nothing", "no study"),
        ("--host 127.0.0.1 --public-url nonsense", "--public-url"),
    ],
)
def test_a_mistake_gives_one_message_and_a_failing_status(arguments, message, tmp_path):
    (tmp_path / "in.txt").write_text("\n".join(TEXTS))
    done = run_cli(*arguments.split(), cwd=tmp_path)
    assert (done.returncode > 0, done.stdout) == (True, "")
    assert message in done.stderr
    assert "Traceback" not in done.stderr


def test_columns_are_added_to_a_report_by_name(tmp_path):
    rows = [{"text": text, "Age, in years": 1234, "city": "Ghent", "mail": "a@mail.test"} for text in TEXTS]
    arguments = "cluster", "-", "--method", "fast", "--format", "html"
    report = output_of(*arguments, "--columns", "Age, in years", "--columns", "text,city", input=json.dumps(rows))
    assert ("1234" in report, "Ghent" in report, "mail.test" in report) == (True, True, False)


posix_only = pytest.mark.skipif(sys.platform != "linux", reason="It needs a shell, links and /dev/full.")


def in_shell(line, folder):
    command = f'crosstopic() {{ {shlex.quote(sys.executable)} -m crosstopic "$@"; }}; {line}'
    cache = {"CROSSTOPIC_CACHE": str(cache_folder())}
    environment = os.environ | cache | {"HOME": str(folder)}
    return subprocess.run(["sh", "-c", command], cwd=folder, env=environment, capture_output=True, text=True)


@posix_only
@pytest.mark.parametrize(
    "line",
    [
        "crosstopic cluster in.txt --output=~/in.txt",
        "crosstopic cluster '~/in.txt' -o notes/../in.txt",
        "crosstopic cluster - -o in.txt < in.txt",
        "cat in.txt | crosstopic cluster - -o in.txt",
        "crosstopic cluster in.txt >> in.txt",
        "crosstopic cluster in.txt -o soft.txt",
        "crosstopic cluster in.txt -o hard.txt",
        "crosstopic cluster notes -o notes/a.txt",
        "crosstopic cluster m.mat --format csv -o m.mat.rclass",
        "crosstopic compare m.mat --format csv -o m.clabel",
        "crosstopic cluster in.txt -O vectors=v.npy --format csv -o v.npy",
        "crosstopic search a --source files --file in.txt -o soft.txt",
        "crosstopic experiment gamma in.txt --gold x -o soft.txt",
        "crosstopic analyses assign a in.txt -o soft.txt",
        "crosstopic study results in.txt -o soft.txt",
        "crosstopic study export s -o home/crosstopic.sqlite",
        "crosstopic analyses export a --format json -o home/crosstopic.sqlite",
    ],
)
def test_nothing_that_is_read_is_overwritten(line, tmp_path):
    (tmp_path / "notes").mkdir()
    for name in ("in.txt", "notes/a.txt", "m.mat", "m.mat.rclass", "m.clabel", "v.npy"):
        (tmp_path / name).write_text("\n".join(TEXTS))
    (tmp_path / "soft.txt").symlink_to("in.txt")
    (tmp_path / "hard.txt").hardlink_to(tmp_path / "in.txt")
    crosstopic.analyses.entries()
    before = {path: path.read_bytes() for path in tmp_path.rglob("*.*")}
    done = in_shell(line, tmp_path)
    assert (done.returncode, done.stderr.endswith("Write the result to another file.\n")) == (1, True), done.stderr
    assert {path: path.read_bytes() for path in before} == before


@posix_only
def test_an_earlier_result_is_overwritten(tmp_path):
    (tmp_path / "in.txt").write_text("\n".join(TEXTS))
    (tmp_path / "out.csv").write_text("old")
    assert in_shell("cat in.txt | crosstopic cluster - --method fast -o out.csv", tmp_path).returncode == 0
    assert [document.snippet for document in crosstopic.read(tmp_path / "out.csv")] == TEXTS


@posix_only
@pytest.mark.parametrize(
    ("ending", "errors"),
    [("> /dev/full", 1), ("-o /dev/full", 1), (">&-", 1), ("| true", 0), ("2>&1 | true", 0), ("2> /dev/full", 0)],
)
def test_an_analysis_is_saved_though_its_output_fails(ending, errors, tmp_path):
    (tmp_path / "in.txt").write_text("\n".join(TEXTS))
    messages = in_shell(f"crosstopic cluster in.txt --method fast --save kept {ending}", tmp_path).stderr
    assert (messages.count("Error"), "Traceback" in messages) == (errors, False), messages
    assert len(crosstopic.analyses.load("kept").documents) == len(TEXTS)


def test_the_output_is_written_though_the_name_is_taken(jaguar):
    crosstopic.analyses.save(jaguar, "taken")
    done = run_cli("cluster", "-", "--method", "fast", "--save", "taken", input="\n".join(TEXTS))
    topics = sum(line[0].isdigit() for line in done.stdout.splitlines())
    assert (done.returncode, "exists already" in done.stderr, topics) == (1, True, 3)


@posix_only
@pytest.mark.parametrize("arguments", ["--help", "--version", "methods"])
def test_a_full_disk_gives_one_message(arguments, tmp_path):
    done = in_shell(f"crosstopic {arguments} > /dev/full", tmp_path)
    assert (done.returncode, len(done.stderr.splitlines()), "No space left" in done.stderr) == (1, 1, True)


@posix_only
def test_ctrl_c_ends_a_command_in_silence(tmp_path):
    os.mkfifo(fifo := tmp_path / "in.txt")
    with subprocess.Popen(
        [sys.executable, "-m", "crosstopic", "cluster", fifo],
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        with fifo.open("w"):  # returns once the command has begun to read
            process.send_signal(signal.SIGINT)
        assert (process.stderr.read().strip(), process.wait()) == (b"", 130)


def test_assign_reads_new_rows_as_the_old_were_read_and_takes_their_vectors(tmp_path):
    def write(name, texts, axes):
        rows = [{"note": f"A long remark of the clerk, number {n}", "said": text} for n, text in enumerate(texts)]
        (tmp_path / f"{name}.csv").write_text(as_csv(rows), encoding="utf-8")
        np.save(
            tmp_path / f"{name}.npy", np.eye(8)[axes] + np.random.default_rng(0).normal(0, 0.05, (len(axes), 8))
        )

    write("old", TEXTS, [0] * 5 + [1] * 5 + [2] * 5)
    write("new", ["Something else entirely"], [1])
    how = "--text-column", "said", "-O", "vectors=old.npy", "--save", "own", "--format", "json"
    old = json.loads(output_of("cluster", "old.csv", *how, cwd=tmp_path))["documents"]
    assign = "analyses", "assign", "own", "new.csv", "--format", "json"
    assert "--vectors" in run_cli(*assign, cwd=tmp_path).stderr
    [new] = json.loads(output_of(*assign, "--vectors", "new.npy", cwd=tmp_path))["documents"]
    assert (new["snippet"], new["cluster"]) == ("Something else entirely", old[5]["cluster"])


def test_what_was_left_out_as_clutter_is_listed_and_exported(tmp_path):
    signed = "\n".join(f"{text}. Sent from my iPhone" for text in TEXTS)
    done = run_cli("cluster", "-", "--show-clutter", "--format", "json", "--save", "mail", input=signed)
    assert "15    Sent from my iPhone" in done.stderr
    assert json.loads(done.stdout)["clutter"] == {"Sent from my iPhone": 15}
    crosstopic.export(crosstopic.analyses.load("mail"), path=tmp_path / "mail.xlsx")
    assert pd.read_excel(tmp_path / "mail.xlsx", "Clutter", engine="calamine").values.tolist() == [
        ["Sent from my iPhone", 15]
    ]
