"""Turn the networks' scores into probabilities that held-out passages bear out."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np
from scipy.special import log_softmax, softmax
lazy from scipy.optimize import minimize

from stylonet.arrays import firsts
from stylonet.baselines.delta import author_means
from stylonet.features.families import FAMILIES
from stylonet.features.passages import GRID, Passages, at_length
from stylonet.library.space import WORDS
from stylonet.scoring.scorer import as_view
from stylonet.verdict.inputs import Inputs

BOUND = 100.0  # the policy: simulated cases cannot vouch for longer odds in a real one
_WORDS_ALONE = [name for name, family in FAMILIES.items() if family.words_alone]
_USUAL = 500  # words; the length at which the sharpness is stated
_TAME = 0.01  # keeps a quotient finite. The judge has learned with it
_ENOUGH = 4000, 60_000  # passages, and those times the authors

# What is believed before a case is seen, which decides where works are few. They are learned with
# the judge, and scripts/simulation/priors.py explains them.
Priors = dict[str, float]


def tempering_for(bound: float) -> int:
    """That under which the ratio in a case of two candidates cannot pass the bound."""
    return round(bound) - 1


@dataclass(frozen=True)
class Views:
    """Held-out `scores`, [passages, views, authors], and the views' `names`: a family of features
    each, and perhaps last "pretrained". `single_work` marks the authors who have one work.
    With `kind_known`, the library has their kind of writing."""

    scores: np.ndarray
    names: tuple[str, ...]
    passages: Passages
    single_work: np.ndarray
    kind_known: bool = False

    def __getitem__(self, rows: np.ndarray) -> Views:
        return replace(self, scores=self.scores[rows], passages=self.passages[rows])


@dataclass(frozen=True)
class Calibration:
    """logits = sharpness(length) * (the families' weighted scores + an offset per author).

    The offsets mend the lean towards the author with most text, and vary with length too.
    `tempering` bounds how sure a probability may sound. `usual_lead` is the true author's over the
    other candidates in held-out passages, as a curve over length.
    """

    family_weights: np.ndarray
    offsets: np.ndarray  # [2, authors]: at the usual length, and per log of length
    sharpness: np.ndarray  # the log of it, as a line in the log of length
    longest: float
    tempering: int = tempering_for(BOUND)
    usual_lead: np.ndarray = field(default_factory=lambda: np.full(len(GRID), np.nan))

    def log_length(self, words: np.ndarray) -> np.ndarray:
        """Past the longest texts that two authors have, more words earn no more confidence."""
        return np.log(np.clip(words, 1, self.longest) / _USUAL)

    def gain(self, words: np.ndarray) -> np.ndarray:
        return np.exp(self.sharpness[0] + self.sharpness[1] * self.log_length(words))

    def blend(self, scores: np.ndarray, words: np.ndarray) -> np.ndarray:
        """From [..., passages, families, authors] to one score per author."""
        offsets = self.offsets[0] + self.log_length(words)[:, None] * self.offsets[1]
        return self.family_weights @ scores + offsets

    def logits(self, scores: np.ndarray, words: np.ndarray) -> np.ndarray:
        return self.blend(scores, words) * self.gain(words)[:, None]

    def word_logits(
        self, scores: np.ndarray, names: Sequence[str], cosines: np.ndarray, words: np.ndarray
    ) -> np.ndarray:
        """From the views that no editor's marks can sway, where the `cosines` on words alone stand
        for the pretrained one. Where there is none such, from all."""
        pretrained = np.array(names) == "pretrained"
        kept = pretrained | np.isin(names, _WORDS_ALONE)
        weights = self.family_weights * kept if kept.any() else self.family_weights
        likeness = as_view(cosines[:, WORDS, : scores.shape[-1]])
        scores = np.where(pretrained[:, None], likeness[:, None], scores)
        return replace(self, family_weights=weights / weights.sum()).logits(scores, words)

    def margins(
        self,
        scores: np.ndarray,
        names: Sequence[str],
        cosines: np.ndarray,
        words: np.ndarray,
        who: np.ndarray,
    ) -> Inputs:
        """For the judge: one candidate's lead in each passage, and the true author's usual one.
        Raw margins would differ in scale between feature sets."""
        word_logits = self.word_logits(scores, names, cosines, words)
        blend = self.blend(scores, words)
        gain = self.gain(words)
        his = np.eye(blend.shape[1], dtype=bool)[who]
        rest = blend[~his].reshape(len(who), -1)
        usual = at_length(self.usual_lead, words)
        lead = _lead(blend, his)
        on_words = word_logits[his] - word_logits[~his].reshape(len(who), -1).max(axis=1)
        return {
            "networks: margin": np.arcsinh(gain * (blend[his] - rest.max(axis=1))),
            "networks: margin on words alone": np.arcsinh(on_words),
            "networks: lead, over the usual": np.arcsinh(lead / (usual.clip(min=0) + _TAME)),
            "networks: usual margin": np.arcsinh(gain * usual),
            "there are networks": np.ones(len(who)),
        }

    @property
    def surest(self) -> float:
        """The highest probability that it will state."""
        certain = np.eye(1, self.offsets.shape[1])
        return float(self._tempered(certain).max())

    def probabilities(self, logits: np.ndarray) -> np.ndarray:
        """With equal priors."""
        return self._tempered(softmax(logits, axis=-1))

    def _tempered(self, sure: np.ndarray) -> np.ndarray:
        """By Laplace's rule of succession."""
        return (self.tempering * sure + 2 / sure.shape[-1]) / (self.tempering + 2)


def calibrate(views: Views, priors: Priors) -> Calibration:
    """The most probable calibration. A work is one trial, since its passages err together."""
    _, families, authors = views.scores.shape
    enough = min(_ENOUGH[0], _ENOUGH[1] // authors)
    if len(every := views.passages) > enough:  # to fit so few numbers, with the longest among them
        some = np.argsort(-every.words, kind="stable")[:: len(every) // enough + 1]
        views = views[np.union1d(some, firsts(every.labels))]
    passages = views.passages
    scores = _as_other_works(views, priors["same work bias"])
    words = passages.words
    labels = passages.labels
    longest_of_each = np.sort([words[labels == a].max() for a in range(authors)])
    longest = float(longest_of_each[max(authors - 2, 0)])  # that two authors reach
    if authors == 1:
        return Calibration(np.zeros(0), np.zeros((2, 1)), np.zeros(2), longest)
    weights = passages.even * len(np.unique(passages.sources(views.single_work)))
    truth = np.eye(authors)[labels]
    # Where one author's texts are the longer, length alone would tell. Given each author's share
    # of the passages of a length, the offsets have no cause to learn that.
    doubling = passages.doublings
    shares = np.eye(doubling.max() + 1)[doubling].T @ (truth * weights[:, None])
    given = np.log(shares + 1e-30)[doubling]
    mean, width = _beliefs(views, priors)

    def unpack(standard: np.ndarray) -> Calibration:
        mix, offsets, sharpness = np.split(mean + width * standard, [families, -2])
        return Calibration(softmax(mix), offsets.reshape(2, -1), sharpness, longest)

    def objective(standard: np.ndarray) -> tuple[float, np.ndarray]:
        c = unpack(standard)
        logits = c.logits(scores, words)
        line = np.stack([np.ones(len(words)), c.log_length(words)])
        log_p = log_softmax(logits + given, axis=1)
        by_logit = (np.exp(log_p) - truth) * weights[:, None]
        by_blend = by_logit * c.gain(words)[:, None]
        by_family = np.einsum("pa,pfa->f", by_blend, scores)
        gradient = [
            c.family_weights * (by_family - by_family @ c.family_weights),
            (line @ by_blend).ravel(),
            line @ (by_logit * logits).sum(axis=1),
        ]
        loss = -weights @ log_p[np.arange(len(labels)), labels] + standard @ standard / 2
        return loss, np.concatenate(gradient) * width + standard

    fitted = unpack(
        minimize(objective, np.zeros(len(mean)), jac=True, method="L-BFGS-B", tol=1e-7).x
    )
    leads = _lead(fitted.blend(scores, words), truth > 0)
    return replace(fitted, usual_lead=passages.curve(leads))


def _lead(blend: np.ndarray, his: np.ndarray) -> np.ndarray:
    """Of the candidate who is marked in each row, over the mean of the rest."""
    return blend[his] - blend[~his].reshape(len(blend), -1).mean(axis=1)


def _beliefs(views: Views, priors: Priors) -> tuple[np.ndarray, np.ndarray]:
    """The prior mean and deviation of each of a calibration's numbers, in their order."""
    passages = views.passages
    authors = views.scores.shape[2]
    mix = np.array([priors.get(name, 1.0) for name in views.names])  # or else the average
    mix_width = np.full(len(mix), priors["family width"])
    if views.names[-1] == "pretrained":
        # The library's space says less of a kind that it lacks, and the networks learn with works.
        known_works = len(np.unique(passages.sources(views.single_work))) / authors
        mix[-1] = priors["pretrained" if views.kind_known else "pretrained, for another kind"]
        mix[-1] *= mix[:-1].sum() / known_works ** priors["gain with works"]
        mix_width[-1] = priors["pretrained width"]
    imbalance = _imbalance(passages.words, passages.labels, passages.works)
    offset_width = priors["offset width"] + priors["imbalance"] * imbalance
    means, widths = zip(
        (np.log(mix), mix_width),
        (np.zeros(authors), offset_width),  # at the usual length
        (np.zeros(authors), offset_width),  # per log of length
        (np.log([priors["sharpness"]]), np.array([priors["sharpness width"]])),
        (np.array([priors["growth"]]), np.array([priors["growth width"]])),
        strict=True,
    )
    return np.concatenate(means), np.concatenate(widths)


def _as_other_works(views: Views, bias: float) -> np.ndarray:
    """Stretches of one work share its subject, and so stand further above other writers' scores, by
    the `bias`, than another work would."""
    scores = views.scores.copy()
    passages = views.passages
    for doubling in np.unique(passages.doublings[views.single_work[passages.labels]]):
        alike = np.flatnonzero(passages.doublings == doubling)
        authors, labels = np.unique(passages.labels[alike], return_inverse=True)
        means = author_means(scores[alike], labels)
        excess = (means - means.mean(axis=0)) * views.single_work[authors, None, None]
        scores[alike] -= bias / (1 + bias) * excess[labels]
    return scores


def _imbalance(words: np.ndarray, labels: np.ndarray, works: np.ndarray) -> np.ndarray:
    """How far each author is from the usual amount of text. Among equals, offsets fit noise."""
    written = [len(np.unique(works[labels == a])) for a in range(labels.max() + 1)]
    amounts = np.log(np.array([written, np.bincount(labels, words)]))
    return np.abs(amounts - amounts.mean(axis=1, keepdims=True)).max(axis=0)
