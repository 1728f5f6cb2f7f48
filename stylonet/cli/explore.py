"""Describe a corpus, without training."""

from importlib import import_module
from typing import Any, Literal

from pydantic import NonNegativeInt, PositiveInt

from stylonet.cli.job import Job
from stylonet.corpus.documents import fold_case
from stylonet.corpus.layouts import read_corpus
from stylonet.corpus.text import WORD
from stylonet.errors import InputError, listing, not_a_choice
from stylonet.settings import Section, options, parse


class Explore(Section):
    corpus: str
    authors: tuple[str, ...] | None
    label: str | None
    by: Literal["text", "author"]
    sample: PositiveInt | None
    seed: NonNegativeInt
    analysis: dict[str, Any]


def run(job: Job) -> None:
    asked = job.settings(Explore)
    corpus = read_corpus(asked.corpus, asked.label, unlabelled=True)
    documents, notes = list(corpus.documents), list(corpus.notes)
    if asked.authors:
        known = {fold_case(d.author): d.author for d in documents if d.author}
        for name in asked.authors:
            if fold_case(name) not in known:
                raise not_a_choice("known author", name, known.values())
        kept = {None, *(known[fold_case(name)] for name in asked.authors)}
        documents = [d for d in documents if d.author in kept]
    if empty := [d.place for d in documents if not WORD.search(d.text)]:
        notes.append(f"Left out, as they hold no words: {listing(empty, 100)}.")
    if len(empty) == len(documents):
        raise InputError(f"{asked.corpus} holds no words. Give a text that has some.")

    from stylonet.analyses.material import Material
    from stylonet.reporting import terminal
    from stylonet.reporting.pages import write_study

    chosen = dict(asked.analysis)
    if (name := chosen.pop("name")) not in options("analysis"):
        raise not_a_choice("analysis", name, options("analysis"))
    analysis = import_module(f"stylonet.analyses.{name}")
    material = Material([d for d in documents if WORD.search(d.text)], asked.by, asked.sample)
    terminal.show_notes(notes)
    with terminal.progress_bar("Counting"):
        study = analysis.run(material, parse(analysis.Options, chosen, "analysis."))
        with job.draft() as draft:
            write_study(draft, study, job.recipe, documents, notes)
    terminal.show_study(study)
    terminal.show_files(job.folder)
