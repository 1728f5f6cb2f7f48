import numpy as np
import pytest
import torch
from helpers import corpus
from sklearn.linear_model import Ridge

import stylonet
from stylonet import InputError
from stylonet.network.training import Rows, Task, choose_device, train_networks
from stylonet.settings import configure


def task(seed, n=60):
    """Exclusive or in the first two inputs. The third is noise."""
    inputs = np.random.default_rng(seed).normal(size=(n, 3)).astype(np.float32)
    inputs[:, :2] += np.sign(inputs[:, :2]) / 2
    rows = Rows(inputs, (inputs[:, 0] * inputs[:, 1] > 0).astype(int), np.ones(n))
    return Task(rows, rows, [seed, seed + 1])


def trained(tasks, **model):
    settings = configure(model={"weight_decay": 0.01, "steps": 60, **model}).model
    return [network for network, _ in train_networks(tasks, 2, settings, "cpu")]


@pytest.mark.parametrize(
    "model",
    [
        {"optimizer": "cg", "activation": "tanh"},
        {"optimizer": "lbfgs", "activation": "gelu", "hidden": [16, 8]},
        {"optimizer": "adamw"},
        {"optimizer": "adamw", "dropout": 0.2},
        {"optimizer": "lbfgs", "dropout": 0.1},
    ],
)
def test_it_learns_what_no_line_can_part(model):
    (network,), fresh = trained([task(0, 200)], **model), task(1, 500).training
    assert np.mean(network.scores(fresh.inputs).mean(axis=0).argmax(axis=1) == fresh.labels) > 0.95


@pytest.mark.parametrize("optimizer", ["cg", "lbfgs"])
@pytest.mark.parametrize("n", [18, 1100])  # fewer rows than inputs, and several bands of them
def test_without_a_hidden_layer_it_is_ridge_regression(optimizer, n):
    rng = np.random.default_rng(0)
    inputs, labels = rng.normal(size=(n, 40)).astype(np.float32), np.arange(n) % 2
    rows, fresh = Rows(inputs, labels, np.ones(n)), rng.normal(size=(5, 40))
    (network,) = trained([Task(rows, rows, [0])], hidden=[], optimizer=optimizer, weight_decay=2)
    peer = Ridge(alpha=2 * (n / 2) ** 0.5).fit(inputs, labels - 0.5)  # n / 2 rows per author
    assert network.scores(fresh)[0, :, 1] == pytest.approx(peer.predict(fresh), abs=2e-3)


def test_folds_that_share_their_rows_start_at_their_own_ridge_regressions():
    rng = np.random.default_rng(0)
    inputs, labels = rng.normal(0, 0.1, (30, 100)).astype(np.float32), np.arange(30) % 2
    kept = [np.arange(30) // 10 != fold for fold in range(3)]
    tasks = [Task(rows := Rows(inputs, labels, k * 1.0), rows, [0], ridge=True) for k in kept]
    for network, k in zip(trained(tasks, hidden=[], weight_decay=0.3, steps=15), kept, strict=True):
        peer = Ridge(alpha=0.3 * 10**0.5).fit(inputs[k], labels[k] - 0.5)
        assert network.scores(inputs[~k])[0, :, 1] == pytest.approx(
            peer.predict(inputs[~k]), abs=5e-3
        )


def test_a_callers_torch_defaults_change_nothing():
    fresh = task(1).training.inputs
    (usual,) = trained([task(0)], dropout=0.1, steps=3)
    torch.set_default_dtype(torch.float64)
    try:
        with torch.device("meta"):
            (other,) = trained([task(0)], dropout=0.1, steps=3)
    finally:
        torch.set_default_dtype(torch.float32)
    assert other.scores(fresh) == pytest.approx(usual.scores(fresh), abs=1e-5)


def test_a_useless_input_loses_its_weight():
    (network,) = trained([task(0, 200)], weight_decay=0.1)
    sizes = np.linalg.norm(network.weights[0], axis=2).mean(axis=0)
    assert sizes[2] < 0.2 * sizes[:2].min()


@pytest.mark.parametrize("optimizer", ["cg", "lbfgs", "adamw"])
def test_a_batch_trains_as_its_tasks_would_alone(optimizer):
    tasks, fresh = [task(0, 40), task(1, 60), task(2, 50)], task(3).training.inputs
    options = {"optimizer": optimizer, "steps": 5, "activation": "tanh", "dropout": 0.1}
    for one, together in zip(tasks, trained(tasks, **options), strict=True):
        (alone,) = trained([one], **options)
        assert together.scores(fresh) == pytest.approx(alone.scores(fresh), abs=1e-3)


def test_integrated_gradients_add_up_to_the_change_in_score():
    (network,), inputs = trained([task(0)], activation="tanh"), task(1, 9).training.inputs
    neutral, contrast = np.zeros(3), np.array([1.0, -1.0])
    change = (network.scores(inputs) - network.scores(neutral[None])).mean(axis=0) @ contrast
    pushes = network.slopes(inputs, neutral, contrast) * inputs
    assert pushes.sum(axis=1) == pytest.approx(change, abs=0.05)


def test_the_choice_of_device(monkeypatch):
    monkeypatch.setattr("stylonet.network.training.start_gpu", lambda: True)
    assert [choose_device("auto", n).type for n in (1000, 10**7)] == ["cpu", "cuda"]
    monkeypatch.setattr("stylonet.network.training.start_gpu", lambda: False)
    assert choose_device("auto", 10**7).type == "cpu"
    with pytest.raises(InputError, match="finds no GPU"):
        choose_device("cuda", 1000)


def test_a_run_that_will_not_use_a_gpu_does_not_start_one(monkeypatch):
    monkeypatch.setattr(torch.cuda, "is_available", lambda: pytest.fail("CUDA was asked for"))
    assert stylonet.fit(corpus(), "function_words", device="auto").validation.validated


def test_a_card_without_kernels_falls_back_to_the_cpu(monkeypatch):
    def no_kernel(*_, **__):
        raise RuntimeError("CUDA error: no kernel image is available for execution on the device")

    monkeypatch.setattr(torch.cuda, "is_available", lambda: True)
    monkeypatch.setattr(torch, "ones", no_kernel)
    assert choose_device("auto", 10**9).type == "cpu"
    with pytest.raises(InputError, match="device=cpu"):
        choose_device("cuda", 10**9)
