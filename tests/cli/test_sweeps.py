import subprocess
import sys

import pytest
from helpers import ROOT, read_csv, results

from stylonet.cli import train


def test_a_sweep_outlives_a_failed_job_and_counts_once(command, tmp_path, letters, capsys):
    train._prepare.cache_clear()
    weak = "feature.words=[zebra],[whilst],[the,of,and,to,in],[the,of,and,to,in,that]"
    settings = f"corpus={letters}", "feature=function_words", weak, "hydra.sweep.dir=s"
    assert command("train", "-m", *settings) == 1
    board = read_csv(tmp_path / "s" / "leaderboard.csv")
    assert [(row["job"], row["status"]) for row in board[2:]] == [
        ("1", "unvalidated"),
        ("0", "failed"),
    ]
    assert "do not vary" in board[3]["error"]
    best = results(tmp_path / "s" / board[0]["job"])["validation"]["network"]["balanced_accuracy"]
    assert float(board[0]["balanced_accuracy"]) == best
    shown = capsys.readouterr().out
    assert "flattered" in shown and f"stylonet predict run=s/{board[0]['job']} texts=" in shown
    assert [p.name for p in (tmp_path / "s" / "1" / "tensorboard").iterdir()] == [
        "feature.words=[whilst]"
    ]
    assert "by_Ash" in (tmp_path / "s" / "report.html").read_text("utf-8")
    assert train._prepare.cache_info().misses == 1
    assert "already holds results" in command("train", "-m", *settings)


@pytest.mark.parametrize(
    "plugin",
    [
        ["launcher=cores", "seed=1,2"],
        ["-m", "hydra/launcher=submitit_local", "seed=1,2"],
        ["search=architecture", "hydra.sweeper.n_trials=2"],
    ],
    ids=["joblib", "submitit", "optuna"],
)
def test_plugins(tmp_path, letters, plugin):
    settings = f"corpus={letters}", "feature=function_words", "hydra.sweep.dir=s"
    command = [sys.executable, ROOT / "scripts" / "train.py", *plugin, *settings]
    subprocess.run(command, cwd=tmp_path, check=True, timeout=300)
    assert [row["rank"] for row in read_csv(tmp_path / "s" / "leaderboard.csv")] == ["1", "2"]
    assert len(list((tmp_path / "s").glob("*/tensorboard/*=*/events.*"))) >= 2


def test_the_slurm_config_composes(command, capsys):
    assert (
        command(
            "train",
            "launcher=slurm",
            "hydra.launcher.cpus_per_task=8",
            "--cfg",
            "hydra",
            "--resolve",
        )
        == 0
    )
    assert "OMP_NUM_THREADS=8" in capsys.readouterr().out


def test_a_long_list_can_be_swept(command, tmp_path, letters):
    words = ",".join(
        ["the", "of", "and", *(f"{letter}語語語語" for letter in "abcdefghijklmnopqrstuvwxyz")]
    )
    settings = f"corpus={letters}", "feature=function_words", "hydra.sweep.dir=s"
    assert (
        command("train", "-m", *settings, f"feature.words=[{'語' * 90},{words}],[the,to,in]") == 0
    )
    assert len(read_csv(tmp_path / "s" / "leaderboard.csv")) == 2
