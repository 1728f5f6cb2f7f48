import signal
import subprocess
import sys

import pytest
from helpers import ROOT, corpus, known, read_csv, results, write, write_folders
from hydra import compose, initialize_config_dir

from stylonet.settings import CONF, Settings, configure, options


def test_train_then_predict(command, tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("HOME", str(tmp_path))
    folder = "Brontë letters, [a=b] & #1's ${x}"
    write_folders(tmp_path / folder, corpus().documents)
    write(tmp_path / folder / "unknown" / "empty.txt", "")
    assert command("train", f"corpus=~/{folder}", "feature=bigrams") == 0
    (run,) = (tmp_path / "outputs").glob("*/*")
    assert f"--logdir {run.relative_to(tmp_path)}" in capsys.readouterr().out

    trained = results(run)
    assert (trained["format"], trained["authors"]) == (1, ["Ash", "Birch"])
    assert {"network", "delta", "cosine_delta", "chi_squared"} <= set(trained["validation"])
    assert [t["verdict"] or t["reason"] for t in trained["texts"]] == ["Ash", "Birch", "too_short"]
    assert trained["texts"][2]["methods"] == trained["texts"][2]["probabilities"] == {}

    (tmp_path / folder / "unknown").rename(tmp_path / "new")
    assert command("predict", f"run={run}", "texts=new", "hydra.run.dir=again") == 0
    for before, after in zip(trained["texts"], results(tmp_path / "again")["texts"], strict=True):
        assert before | {"source": ""} == after | {"source": ""}
    assert (tmp_path / "again" / "report.html").exists()
    assert "already holds results" in command("train", f"hydra.run.dir={run}")


def test_without_unknown_texts_a_model_is_saved(command, tmp_path):
    write_folders(tmp_path / "c", known())
    assert command("train", "corpus=c", "feature=function_words", "hydra.run.dir=run") == 0
    assert results(tmp_path / "run")["texts"] == []
    assert (tmp_path / "run" / "model" / "model.json").exists()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("trian", "Did you mean train?"),
        ("train feature=bigram", "Choose from: bigrams, char_ngrams"),
        ("train model.hiden=[3]", "Did you mean model.hidden?"),
        ("train +typo=1", "no setting 'typo'"),
        ("train model.activation=rel", "'tanh', 'sigmoid', 'relu' or 'gelu'"),
        ("train model.hidden=3", "should be a list"),
        ("train seed=1,2", "Add -m to sweep"),
        ("train letters", "not SETTING=VALUE"),
        ("train corpus=gone", "gone: there is no such file or folder"),
        ("train corpus=", "A path is empty"),
        ("train corpus=a\x1b[2J\u202eb", "a [2J b: there is no such"),
        ("train corpus=caf\udce9", "not valid UTF-8"),
        ("train -m seed=1,2 hydra.run.dir=x", "Use hydra.sweep.dir"),
        ("train model.hidden=[4096,4096] model.seeds=100 feature=bigrams", "GB of memory"),
        ("predict", "Give run=PATH and texts=PATH"),
        ("predict run=gone texts=x", "gone: there is no such folder"),
        ("explore analysis=clustre", "Did you mean cluster?"),
        ("explore authors=[Nobody]", "no known author 'Nobody'"),
        ("explore sample=999999", "No text has 999999 words"),
    ],
)
def test_a_mistake_gets_one_line(command, tmp_path, capsys, arguments, message):
    error = command(*arguments.split())
    assert message in error
    assert "\n" not in error + capsys.readouterr().err
    assert list(tmp_path.glob("outputs/*/*")) == []


@pytest.mark.parametrize("analysis", options("analysis"))
def test_every_analysis_runs_on_a_corpus_and_on_one_short_file(
    command, tmp_path, letters, analysis
):
    for run, source in (("a", letters), ("b", write(tmp_path / "x.txt", "It was the end. It is."))):
        settings = f"analysis={analysis}", f"corpus={source}", f"hydra.run.dir={run}"
        assert command("explore", *settings) == 0
        assert (tmp_path / run / "report.html").exists()
    assert read_csv(tmp_path / "a" / "table.csv")
    assert list((tmp_path / "a" / "figures").glob("*.png"))


def script(name, *arguments):
    return [sys.executable, "-X", "importtime", ROOT / "scripts" / f"{name}.py", *arguments]


@pytest.mark.parametrize(
    ("arguments", "status"),
    [
        (["train", "--help"], 0),
        (["train", "corpus=gone"], 1),
        (["explore", "analysis=richness"], 0),
    ],
)
def test_these_do_not_wait_for_torch(tmp_path, arguments, status):
    done = subprocess.run(script(*arguments), cwd=tmp_path, capture_output=True, text=True)
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert (done.returncode, "hydra" in imported, "torch" in imported) == (status, True, False)


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_stops_a_run_cleanly(tmp_path, stop):
    with subprocess.Popen(script("train"), cwd=tmp_path, stderr=subprocess.PIPE, text=True) as run:
        next(line for line in run.stderr if line.endswith("stylonet.reporting.tensorboard\n"))
        run.send_signal(stop)
        rest = run.stderr.read()
    assert (run.returncode, "Stopped" in rest, "Traceback" in rest) == (130, True, False)
    assert list(tmp_path.glob("outputs/*/*")) == []


@pytest.mark.parametrize("group", ["feature", "experiment"])
def test_python_composes_the_settings_that_hydra_does(group):
    with initialize_config_dir(str(CONF), version_base="1.3"):
        for name in options(group):
            config = compose("train", [f"{group}={name}"])
            composed = Settings(**{key: config[key] for key in Settings.model_fields})
            assert configure(**{group: name}) == composed


def test_a_process_that_has_loaded_an_optimiser_ends_without_noise():
    program = "import torch; torch.optim.Adam([torch.zeros(1)]); "
    program += "from stylonet.cli.main import main; main()"
    done = subprocess.run([sys.executable, "-c", program, "--help"], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
