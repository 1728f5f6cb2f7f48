"""Train the judge on simulated trials, and test it on genres and languages that it has not seen."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

import numpy as np
import pandas as pd
import torch
from torch.nn.functional import binary_cross_entropy_with_logits as cross_entropy
from torch.nn.functional import gelu

from stylonet.evaluation.validation import cllr
from stylonet.network.perceptron import Network, later_layers
from stylonet.reference.library import sources
from stylonet.verdict.calibration import BOUND
from stylonet.verdict.examiner import bounded
from stylonet.verdict.judge import (
    CANDIDATES,
    LENGTHS,
    LEVELS,
    WEIGHED,
    Judge,
    kind_of_case,
    standardise,
)
from stylonet.verdict.rule import Rule

_HIDDEN, _SEEDS, _KEPT = 48, 5, 0.75  # units, networks, and the share of units that dropout keeps
_STEPS, _BATCH, _RATE, _DECAY = 5000, 512, 0.01, 0.1
_REPORTED = 50  # steps between the points of a curve
# Hard cases and strangers are drawn oftener than they occur, so that there are enough of each, and
# networks are slow to fit. These weights bring the mix nearer to users' runs.
_RANDOM, _COMPLETE, _SHAPES = 10.0, 3.0, {"plain": 2.0, "neighbourhood": 0.5}
_VERIFICATIONS = {"plain": 1.5, "colleagues": 6.0}  # few are drawn, and no rival checks their names
_POLICY = Rule(validated=True, shortest=0, closed=False)


def train_judge(trials: pd.DataFrame, seed: int, watch: Callable[[int, float], None]) -> Judge:
    """The loss is Cllr, with each case's own texts and its strangers' balanced by `weights`."""
    trials = trials[trials.splice < 0]
    inputs = np.stack(trials.inputs.tolist())
    scaling = np.array([*np.nanquantile(inputs, [0.001, 0.999], axis=0)])
    clipped = inputs.clip(*scaling)
    scaling = np.array([*scaling, np.nanmean(clipped, axis=0), np.nanstd(clipped, axis=0) + 1e-6])
    scores, conditions = (
        torch.tensor(x, dtype=torch.float32) for x in standardise(inputs, scaling)
    )
    same, alone = (torch.tensor(trials[name].to_numpy(np.float32)) for name in ("same", "alone"))
    odds = torch.tensor(weights(trials).to_numpy(np.float32))

    generator, shapes = (
        torch.Generator().manual_seed(seed),
        (conditions.shape[1], _HIDDEN, 2 + WEIGHED),
    )
    layers = [
        (0.3 * torch.randn(_SEEDS, a, b, generator=generator) / a**0.5).requires_grad_()
        for a, b in (shapes[:2], shapes[1:])
    ]
    biases = [torch.zeros(_SEEDS, n, requires_grad=True) for n in shapes[1:]]
    optimiser = torch.optim.AdamW([*layers, *biases], _RATE, weight_decay=_DECAY)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, _RATE, total_steps=_STEPS)
    batches = torch.multinomial(odds, _STEPS * _SEEDS * _BATCH, True, generator=generator)
    for step, rows in enumerate(batches.view(_STEPS, _SEEDS, _BATCH), 1):
        kept = (torch.rand(_SEEDS, _BATCH, _HIDDEN, generator=generator) < _KEPT) / _KEPT
        out = later_layers(conditions[rows] @ layers[0], layers[1:], biases, gelu, [kept])[-1]
        log_ratios = out[..., 0] + (out[..., 2:] * scores[rows]).sum(dim=-1)
        loss = cross_entropy(log_ratios, same[rows])
        optimiser.zero_grad()
        (loss + 0.2 * cross_entropy(out[..., 1], alone[rows])).backward()
        optimiser.step()
        schedule.step()
        if step % _REPORTED == 0:
            watch(step, loss.item() / np.log(2))
    arrays = ([t.detach().numpy() for t in tensors] for tensors in (layers, biases))
    network, untested = Network(next(arrays), next(arrays), "gelu"), np.zeros(0)
    return Judge(scaling, network, untested, untested, untested, {})


def weights(trials: pd.DataFrame) -> pd.Series:
    """Among the forced choices, a case's own texts weigh as much as its strangers'. But whoever
    lists many candidates has likelier listed the author, so there they weigh more by the root of
    the number of rivals, unless those are of another genre."""
    among_peers = trials["shape"] != "alone"
    random = among_peers & (trials.kind == "random")
    texts = pd.Series(np.where(random, _RANDOM, 1.0), trials.index)
    shapes, verifying = trials["shape"], trials.candidates == 1
    cases = np.where(trials.networks | verifying, _COMPLETE, 1) * shapes.map(_SHAPES).fillna(1)
    cases *= shapes.map(_VERIFICATIONS).where(verifying).fillna(1)
    cases *= np.sqrt(np.where(among_peers & trials.same, trials.candidates - 1, 1).clip(min=1))
    # A stranger's other rows weigh as that of his choice does, so that one scale serves them all.
    once = texts * (trials.chosen | trials.same)
    return cases * texts / once.groupby([trials.case, trials.same]).transform("sum")


def groups(pools: list[str]) -> list[set[str]]:
    """The pools that are left out together: all the plays, all the verse, and so on. Most languages
    have one pool, and go with it."""
    kinds = (("plays",), ("verse", "sonnets", "poems"), ("novels",), ("prose", "essays"), ("",))
    found: list[set[str]] = [set() for _ in kinds]
    for pool in pools:
        genre = sources()[pool].genre if pool in sources() else pool
        next(
            g for g, words in zip(found, kinds, strict=True) if any(w in genre for w in words)
        ).add(pool)
    return [group for group in found if group]


def cross_validate(
    trials: pd.DataFrame, seed: int, watch: Callable[[str, int, float], None]
) -> Iterator[tuple[set[str], Judge, pd.DataFrame]]:
    """For each group of pools: a judge that was not trained on them, and its answers on them.

    Only the calibration's few priors come from all the pools.
    """
    touched = trials.pools.map(lambda pools: set(pools.split()))
    for number, group in enumerate(groups(sorted(set(trials.pool)))):
        rest = trials[touched.map(group.isdisjoint)]
        judge = train_judge(rest, seed, partial(watch, f"without_group_{number}"))
        tested = trials[trials.pool.isin(group)]
        weighing = judge.weigh(np.stack(tested.inputs.tolist()))
        yield group, judge, tested.assign(log_ratio=weighing.log_ratios, seems_alone=weighing.alone)


def with_tests(
    judge: Judge, answers: pd.DataFrame, changes: np.ndarray, splices: pd.DataFrame
) -> Judge:
    """With the way to find `changes` of hand, and the error rates from which a report quotes."""
    strangers = answers[(answers.kind != "own") & answers.chosen & ~answers.old]
    reached = strangers.log_ratio.to_numpy()[:, None] >= [-np.inf, *np.log(LEVELS)]
    tests = np.zeros((2, len(LENGTHS) + 1, len(CANDIDATES) + 1, len(LEVELS) + 1), int)
    kinds = kind_of_case(strangers.seems_alone, strangers.words, strangers.candidates)
    np.add.at(tests, kinds, reached)
    mixed = splices.set_index("kind")["called mixed"]
    errors = np.array([mixed["one hand"], 1 - mixed["two candidates"]])
    return replace(judge, tests=tests, changes=changes, change_errors=errors)


def summary(answers: pd.DataFrame) -> pd.Series:
    """Of some trials' forced choices: the shares named and ruled out, and Cllr."""
    answers = answers[answers.chosen]
    own, strangers = answers[answers.kind == "own"], answers[answers.kind != "own"]
    name, against = np.log([_POLICY.over_stranger, _POLICY.against])
    stated = (bounded(rows.log_ratio.to_numpy(), BOUND) for rows in (own[own.same], strangers))
    return pd.Series(
        {
            "cases": answers.case.nunique(),
            "own named": ((own.log_ratio >= name) & own.same).mean(),
            "strangers named": (strangers.log_ratio >= name).mean(),
            "own ruled out": (own.log_ratio <= against).mean(),
            "strangers ruled out": (strangers.log_ratio <= against).mean(),
            "Cllr": cllr(*stated),
        }
    )


def tables(answers: pd.DataFrame) -> dict[str, pd.DataFrame]:
    """The summary for each pool, language, shape of case and so on."""
    known = {name: source.language for name, source in sources().items()}
    own = answers.reference == answers.pool
    answers = answers.assign(
        language=answers.pool.map(lambda pool: known.get(pool, pool)),
        length=pd.cut(answers.words, [0, *LENGTHS, np.inf]).astype(str),
        reference=np.select([own, answers.reference == ""], ["own genre", "none"], "another genre"),
        format=np.where(answers.old, "earlier", "current"),
    )
    current = answers[~answers.old]
    by = (
        "shape",
        "kind",
        "reference",
        "candidates",
        "length",
        "networks",
        "edited",
        "language",
        "pool",
    )
    groups = {name: current.groupby(name) for name in by} | {"format": answers.groupby("format")}
    return {name: g[[*answers]].apply(summary).reset_index() for name, g in groups.items()}
