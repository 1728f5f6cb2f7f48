"""From what the page of a case sends, to the user's choices."""

from werkzeug.datastructures import MultiDict

from stylonet.app.cases import Choices, Review
from stylonet.errors import InputError, not_a_choice
from stylonet.library.shipped import kinds
from stylonet.settings import options


def chosen(before: Choices, shown: Review, form: MultiDict[str, str]) -> Choices:
    """The form's rows are those that the review has `shown`."""
    choices = before.model_copy(deep=True)
    choices.title = form.get("title", "").strip() or before.title
    choices.reference = form.get("confirm") or form.get("reference", before.reference)
    choices.feature = form.get("feature", before.feature)
    choices.closed = "closed" in form if "feature" in form else before.closed
    if choices.reference not in (references := ["auto", "none", "own", *kinds()]):
        raise not_a_choice("reference", choices.reference, references)
    if choices.feature not in ["", *options("feature")]:
        raise not_a_choice("feature set", choices.feature, options("feature"))
    _correct_writers(choices, shown, form)
    _correct_texts(choices, shown, form)
    return choices


def _correct_writers(choices: Choices, shown: Review, form: MultiDict[str, str]) -> None:
    names: dict[str, str] = {}
    ticks: dict[str, bool] = {}
    for i, writer in enumerate(shown.writers):
        if (name := form.get(f"writer-{i}")) is None:
            continue
        if not (name := name.strip()):
            raise InputError(f"The writer {writer.name} was left without a name. Give one.")
        names[writer.name] = name
        ticks[name] = ticks.get(name, False) or f"candidate-{i}" in form
    changed = {old: new for old, new in names.items() if old != new}
    unticked = any(ticks.get(names.get(w.name, ""), False) != w.candidate for w in shown.writers)
    if changed or unticked:
        choices.candidates |= ticks
    choices.authors = {key: changed.get(name, name) for key, name in choices.authors.items()}
    choices.renamed = changed | {
        old: changed.get(name, name) for old, name in choices.renamed.items()
    }


def _correct_texts(choices: Choices, shown: Review, form: MultiDict[str, str]) -> None:
    for writer in shown.writers:
        for text in writer.shown:
            if (author := form.get(f"author-{text.key}")) is None:
                continue
            author = author.strip()
            if author and author != writer.name:
                choices.authors[text.key] = author
            # A text without an author is in question of itself, until it is given one.
            if writer.name and (f"asked-{text.key}" in form or not author):
                choices.asked.add(text.key)
            else:
                choices.asked.discard(text.key)
