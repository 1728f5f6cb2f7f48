"""The charts in the report of a train or predict run."""

from collections import Counter
from collections.abc import Sequence
from itertools import compress

import numpy as np

from stylonet.arrays import numbered
from stylonet.attribution.attributor import Attributor
from stylonet.attribution.clues import legible
from stylonet.attribution.evidence import word_members
from stylonet.attribution.verdicts import Verdict
from stylonet.attribution.weights import InputWeight, input_weights
from stylonet.baselines.delta import author_means, principal_components, unit_length
from stylonet.charts import (
    Bars,
    Chart,
    Heatmap,
    Lines,
    Ranges,
    Scatter,
    Series,
    Strip,
    Strips,
    Tippett,
)
from stylonet.network.curves import CURVES
from stylonet.reporting import wording
from stylonet.reporting.labels import short
from stylonet.verdict.rolling import Rolling

_STRIPS = 24
_AUTHORS = 10


def of_the_model(model: Attributor) -> list[Chart]:
    """The charts that no text in question changes."""
    return [*_checks(model), *_curves(model)]


def charts(model: Attributor, verdicts: Sequence[Verdict]) -> list[Chart]:
    """In the order in which the report shows and numbers them."""
    several = len(model.authors) > 1
    return [
        *_ranges(model, verdicts),
        *(_checks(model) if several else _tippett(model, verdicts)),
        *_rolling(model, verdicts),
        *([_map(model, verdicts)] if several or model.outsiders else []),
        *_curves(model),
    ]


def _ranges(model: Attributor, verdicts: Sequence[Verdict]) -> list[Chart]:
    chosen = Counter(v.choice for v in verdicts if v.weighed)
    with_peers = [author for author, basis in model.peers.items() if basis != "none"]
    authors = sorted(
        sorted(with_peers, key=lambda a: -chosen[a])[:_AUTHORS], key=model.authors.index
    )
    known = {
        a: [
            r for k in model.record.known if k.author == a and (r := k.likelihood_ratio_vs_stranger)
        ]
        for a in authors
    }
    asked = {
        a: [
            (_label(v), r)
            for v in verdicts
            if v.choice == a
            and wording.ratios_in_brief(model, v)[1]
            and (r := v.likelihood_ratio_vs_stranger)
        ]
        for a in authors
    }
    caption = (
        "Each known work's ratio for its own author while it was held out (dots), and each text in "
        "question that has such a ratio in the table, under the candidate to whom it leans "
        "(crosses). A cross among the dots lies within that author's own range. A dot far to the "
        "left may not be his."
    )
    return [Ranges("own_range", caption, known, asked, model.bound)] if any(known.values()) else []


def _tippett(model: Attributor, verdicts: Sequence[Verdict]) -> list[Chart]:
    v = model.validation
    (author,) = model.authors
    if model.peers[author] == "none" or not v.other_ratios:
        return []
    scored = [(t.name, r) for t in verdicts if t.weighed and (r := t.likelihood_ratio_vs_stranger)]
    asked = dict(scored[:_STRIPS])
    which = "the" if len(scored) <= _STRIPS else f"the first {_STRIPS}"
    caption = (
        f"A Tippett plot of {len(v.own_ratios)} held-out texts by {author} and "
        f"{len(v.other_ratios)} by other writers. The further apart the curves, the better the "
        f"ratio tells them apart.{f' The crosses are {which} texts in question.' * bool(asked)}"
    )
    return [Tippett("tippett", caption, author, v.own_ratios, v.other_ratios, asked)]


def _checks(model: Attributor) -> list[Chart]:
    if len(model.authors) == 1:
        return []
    v = model.validation
    chance = 1 / len(model.authors)
    lengths = [p.at for p in v.by_length]
    stated = [p.at for p in v.reliability]
    return [
        Bars(
            "methods",
            "The share of held-out texts given to the right author, with every author counting "
            f"equally, and its 95% interval. Guessing would get {chance:.2f}.",
            "Balanced accuracy",
            "Method",
            [model.titles[name] for name in v.scores],
            [score.balanced_accuracy for score in v.scores.values()],
            intervals=np.array([score.interval for score in v.scores.values()]),
        ),
        Heatmap(
            "confusion",
            "Whom the network chose for each author's held-out texts. Errors lie off the diagonal.",
            "The network's choice",
            "True author",
            model.authors,
            np.array(v.confusion),
        ),
        Lines(
            "length",
            f"Accuracy on held-out passages by their length. They come from {v.works} works, and "
            "one work's passages err together, so the curve is less sure than it looks.",
            "Words",
            "Balanced accuracy",
            [Series("Network", lengths, [p.accuracy for p in v.by_length])],
            log_x=True,
            guide=Series("Guessing", lengths, [chance] * len(lengths)),
        ),
        Lines(
            "reliability",
            "How often the network was right about held-out passages, by how sure it said it was. "
            f"Points under the dotted line would be overconfident. The mean gap is "
            f"{v.calibration_error:.3f}.",
            "Stated probability",
            "Share right",
            [Series("Network", stated, [p.accuracy for p in v.reliability])],
            guide=Series("Exactly as sure as it is right", [chance, 1], [chance, 1]),
        ),
        _markers(model),
    ]


def _markers(model: Attributor) -> Chart:
    top: dict[str, InputWeight] = {}
    members = word_members(model.scorer.ensemble.members)[:1]
    rows = input_weights(model, members, 500)
    shown = legible(members[0].features.family, [row.term for row in rows])
    for row in compress(rows, shown):
        if len(top) < 25:
            top.setdefault(wording.spelling(row.term, row.family), row)
    return Bars(
        "input_weights",
        "What the network relies on most, coloured by the author who uses it most.",
        "Weight",
        "Input",
        list(top),
        [row.weight for row in top.values()],
        [row.commonest_in for row in top.values()],
    )


def _rolling(model: Attributor, verdicts: Sequence[Verdict]) -> list[Chart]:
    long = [(v, v.rolling) for v in verdicts if v.rolling]
    shown = sorted(long, key=lambda pair: not pair[1].changes)[:_STRIPS]
    if not shown:
        return []
    # The six authors who figure most are shown apart, and all the others in grey.
    presence = sum(rolling.probabilities.mean(axis=0) for _, rolling in shown)
    named = np.sort(np.argsort(-np.asarray(presence))[:6])
    others = not model.rule.closed or len(named) < len(model.authors)
    groups = [*(model.authors[a] for a in named), *["other writers"] * others]
    strips = [_strip(model, v, rolling, named) for v, rolling in shown]
    some = f" ({len(shown)} of the {len(long)})" if len(long) > len(shown) else ""
    caption = f"The balance of the evidence along the long texts{some}."
    if any(strip.pale for strip in strips):
        caption += " A pale stretch only leans, and has earned no name."
    if any(strip.marks for strip in strips):
        caption += " A black bar marks a likely change of hand."
    if any(strip.parts for strip in strips):
        caption += " A thin line starts each scene, chapter or letter."
    return [Strips("rolling", caption, "Word", groups, strips)]


def _strip(model: Attributor, v: Verdict, r: Rolling, named: np.ndarray) -> Strip:
    """The candidates share only what the ratio against a stranger leaves them."""
    theirs = np.ones(len(r.words)) if model.rule.closed else r.stranger / (1 + r.stranger)
    shares = r.probabilities[:, named] * theirs[:, None]
    unnamed = [(s.start, s.stop) for s in r.stretches if s.hand not in model.authors]
    return Strip(
        _label(v),
        r.words,
        np.column_stack([shares, 1 - shares.sum(axis=1)]),
        [change.word for change in r.changes],
        [(s.share * v.words, s.section) for s in v.sections],
        unnamed if v.verdict or r.stretches else [(0, v.words)],
    )


def _label(v: Verdict) -> str:
    return v.name if v.verdict else f"{short(v.name, 20)} ({wording.verdict(v)})"


def _map(model: Attributor, verdicts: Sequence[Verdict]) -> Chart:
    known = unit_length(model.record.profiles)
    authors = np.array([k.author for k in model.record.known])
    labels = numbered(authors)
    # Left to itself, the first component would follow subject. Damping what varies within an
    # author turns the view towards what varies between them.
    centres = author_means(known, labels)[labels]
    axes, _ = principal_components(centres + 0.25 * (known - centres))
    points = known @ axes
    series = [Series.of(a, points[authors == a]) for a in model.writers]
    scored = [(v.name, v.profile) for v in verdicts if v.profile is not None]
    marked = None
    if scored:
        names, profiles = zip(*scored, strict=True)
        stem = names[0][: names[0].rfind("_") + 1]  # federalist_49 is labelled 49
        shared = len(stem) if all(name.startswith(stem) for name in names) else 0
        places = unit_length(np.array(profiles)) @ axes
        marked = Series.of("in question", places, [name[shared:] for name in names])
    caption = (
        "Texts that use the commonest words alike lie near each other. This is a flat view of "
        f"{len(axes)} words' rates, turned to part the known authors and drawn without the "
        "network. It is only a rough guide."
    )
    return Scatter("map", caption, "First component", "Second component", series, marked)


def _curves(model: Attributor) -> list[Chart]:
    if len(model.authors) == 1:
        return []
    curves = model.record.curves.mean(axis=0)
    steps = np.arange(1, model.record.curves.shape[1] + 1)
    return [
        Lines(
            f"training_{measure}",
            f"{title} during training, averaged over folds and networks.",
            "Step",
            title,
            [
                Series(name, steps, curves[:, CURVES.index(f"{measure}/{part}")])
                for part, name in (
                    ("training", "Training samples"),
                    ("held_out", "Held-out samples"),
                )
            ],
        )
        for measure, title in (("loss", "Error"), ("accuracy", "Accuracy"))
    ]
