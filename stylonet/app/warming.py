"""Importing this loads all that is slow, so that the processes forked afterwards start at once."""

import sklearn.metrics
import sklearn.model_selection  # noqa: F401

import stylonet.app.tasks  # noqa: F401
from stylonet.audit.language import language_of

language_of(["This loads its model."])
