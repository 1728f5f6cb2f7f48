"""Turn the networks' scores into probabilities that held-out passages bear out."""

from dataclasses import dataclass, field, replace

import numpy as np
from scipy.special import log_softmax, softmax

from stylonet.features.passages import GRID, Passages

_USUAL = 500  # words; the length at which the sharpness is stated
_PER_WORK = 2  # a work's passages are far from independent, so they count as only this many
# Gaussian priors, which decide where works are few: their means, and their widths.
_SHARPNESS, _GROWTH = (np.log(10), 1.0), (0.5, 0.3)
_ENOUGH = 4000, 60_000  # passages, and those times the authors
_FAMILY_WIDTH, _PRETRAINED_WIDTH = 0.15, 0.6
_OFFSET_WIDTH = (0.005, 0.15)  # for an author with the usual amount of text, and per log of excess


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
    tempering: int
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

    @property
    def surest(self) -> float:
        """The highest probability that it will state."""
        return (self.tempering + 2 / self.offsets.shape[1]) / (self.tempering + 2)

    def probabilities(self, logits: np.ndarray) -> np.ndarray:
        """With equal priors, tempered by Laplace's rule of succession."""
        sure = softmax(logits, axis=-1)
        return (self.tempering * sure + 2 / sure.shape[-1]) / (self.tempering + 2)


def calibrate(
    scores: np.ndarray,
    passages: Passages,
    priors: np.ndarray,
    tempering: int,
    pretrained: bool = False,
) -> Calibration:
    """The most probable calibration, given held-out `scores` [passages, families, authors].

    `priors` are the families' weights beforehand. The last may be the `pretrained` view's, whose
    worth differs more from case to case.
    """
    from scipy.optimize import minimize  # slow, and predict has no need of it

    _, families, authors = scores.shape
    enough = min(_ENOUGH[0], _ENOUGH[1] // authors)
    if len(passages) > enough:  # to fit so few numbers, with the longest texts among them
        some = np.argsort(-passages.words, kind="stable")[:: len(passages) // enough + 1]
        some = np.union1d(some, np.unique(passages.labels, return_index=True)[1])
        scores, passages = scores[some], passages[some]
    words, labels, works = passages.words, passages.labels, passages.works
    longest = float(sorted(words[labels == a].max() for a in range(authors))[-2:][0])
    if authors == 1:
        return Calibration(np.zeros(0), np.zeros((2, 1)), np.zeros(2), longest, tempering)
    weights = passages.even * min(_PER_WORK * len(np.unique(works)), len(labels))
    truth = np.eye(authors)[labels]
    # Where one author's texts are the longer, length alone would tell. Given each author's share
    # of the passages of a length, the offsets have no cause to learn that.
    doubling = passages.doublings
    shares = np.eye(doubling.max() + 1)[doubling].T @ (truth * weights[:, None])
    given = np.log(shares + 1e-30)[doubling]
    offset = _OFFSET_WIDTH[0] + _OFFSET_WIDTH[1] * _imbalance(words, labels, works)
    width = np.array([*[_FAMILY_WIDTH] * families, *offset, *offset, _SHARPNESS[1], _GROWTH[1]])
    width[families - 1] = _PRETRAINED_WIDTH if pretrained else _FAMILY_WIDTH
    mean = np.array([*np.log(priors), *np.zeros(2 * authors), _SHARPNESS[0], _GROWTH[0]])

    def unpack(standard: np.ndarray) -> Calibration:
        mix, offsets, sharpness = np.split(mean + width * standard, [families, -2])
        return Calibration(softmax(mix), offsets.reshape(2, -1), sharpness, longest, tempering)

    def objective(standard: np.ndarray) -> tuple[float, np.ndarray]:
        c = unpack(standard)
        logits, line = c.logits(scores, words), np.stack([np.ones(len(words)), c.log_length(words)])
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
    blend = fitted.blend(scores, words)
    leads = (blend[truth > 0] - blend.mean(axis=1)) * authors / (authors - 1)
    return replace(fitted, usual_lead=passages.curve(leads))


def _imbalance(words: np.ndarray, labels: np.ndarray, works: np.ndarray) -> np.ndarray:
    """How far each author is from the usual amount of text. Among equals, offsets fit noise."""
    written = [len(np.unique(works[labels == a])) for a in range(labels.max() + 1)]
    amounts = np.log(np.array([written, np.bincount(labels, words)]))
    return np.abs(amounts - amounts.mean(axis=1, keepdims=True)).max(axis=0)
