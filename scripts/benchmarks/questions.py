"""The next questions: who else could it be, which scene, and which work does not belong?"""

from collections import defaultdict
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

import stylonet
from benchmarks.open_set import as_corpus, excerpt, read_pool
from benchmarks.rows import means
from benchmarks.unseen import prepare, unseen
from simulation.processes import in_parallel
from stylonet import Document
from stylonet.charts import Row

_LOOKED_UP = (
    "cs-verse",
    "de-drama",
    "en",
    "en-drama",
    "en-essays1700",
    "fr-drama",
    "grc-prose",
    "ja-prose",
    "la-prose",
    "ru-drama",
)
_MANY_WORKS = (
    "cs-verse",
    "de-verse",
    "en-essays1700",
    "en-news",
    "es-verse",
    "fr-drama",
    "grc-prose",
    "ja-prose",
)
_PARTS = 10
_PART_WORDS = 600
_DRAWS = 5


def measure(populations: Path, judges: Path | None) -> dict[str, list[Row]]:
    prepare(populations / name for name in _MANY_WORKS)
    tables = {
        "Who else?": in_parallel(_who_else, [populations / name for name in _LOOKED_UP]),
        "Parts, and a planted work": in_parallel(
            partial(_parts_and_plants, judges), [populations / n for n in _MANY_WORKS]
        ),
    }
    for rows in tables.values():
        rows.append({"pool": "mean"} | means(rows))
    return tables


def _who_else(path: Path) -> Row:
    """The reference lacks one work of each of its writers, and every fifth writer altogether. It
    stands on no library, since the shipped one was made with those."""
    pool = read_pool(path)
    rng = np.random.default_rng(0)
    candidates = sorted(pool, key=lambda name: -len(pool[name]))[:2]
    absent = [name for name in list(pool)[::5] if name not in candidates]
    present = {name: works for name, works in pool.items() if name not in candidates + absent}
    others = as_corpus({name: works[:-1] or works for name, works in present.items()})
    with TemporaryDirectory() as empty:
        reference = stylonet.pretrain(others, library=empty)
    model = stylonet.fit(
        as_corpus({f"writer{i}": pool[name] for i, name in enumerate(candidates)}),
        reference=reference,
    )
    asked = [name for name, works in present.items() if len(works) > 1]
    theirs = stylonet.attribute(model, [excerpt(rng, pool[name][-1], 2000) for name in asked])
    strangers = stylonet.attribute(
        model, [excerpt(rng, t, 2000) for name in absent for t in pool[name]]
    )
    pairs = list(zip(asked, theirs, strict=True))
    return {
        "pool": path.name,
        "writers": reference.writers,
        "first": np.mean([v.closest[0].writer == name for name, v in pairs]),
        "among five": np.mean([name in [c.writer for c in v.closest] for name, v in pairs]),
        "suggested rightly": np.mean([v.suggestion == name for name, v in pairs]),
        "suggested for a stranger": np.mean([v.suggestion is not None for v in strangers]),
    }


def _parts_and_plants(judges: Path | None, path: Path) -> Row:
    rng = np.random.default_rng(0)
    pool, settings = unseen(path, judges)
    seen = defaultdict[str, list[bool]](list)
    for _ in range(_DRAWS):
        a, b = rng.permutation([name for name in pool if len(pool[name]) >= 4])[:2].tolist()
        others = rng.permutation([name for name in pool if name not in (a, b)]).tolist()
        known = {"A": pool[a][:6], "B": pool[b][:6]}
        books = [
            "".join(
                f"Chapter {i + 1}\n{excerpt(rng, works[i % len(works)], _PART_WORDS)}\n"
                for i in range(_PARTS)
            )
            for works in map(pool.__getitem__, others[:6])
        ]
        model = stylonet.fit(as_corpus(known), **settings)
        verdicts = stylonet.attribute(model, [Document("book", book) for book in books])
        named = [any(s.verdict for s in v.sections) for v in verdicts if v.sections]
        seen["a stranger's part named"] += named
        seen["a sound corpus noted"].append(bool(model.record.misfits))

        planted = known | {"A": [pool[others[-1]][0], *known["A"]]}
        model = stylonet.fit(as_corpus(planted), **settings)
        rows = stylonet.to_frame(model, "held_out")
        ratios = rows[rows.author == "A"].set_index("name").likelihood_ratio_vs_stranger
        seen["planted work lowest"].append(ratios["A 0"] < ratios.drop("A 0").min())
        seen["planted work noted"].append("A 0" in model.record.misfits)
    return {"pool": path.name} | {name: np.mean(found) for name, found in seen.items()}
