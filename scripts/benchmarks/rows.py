"""Rows of results."""

from collections.abc import Sequence

import numpy as np

from stylonet.charts import Row


def means(rows: Sequence[Row]) -> Row:
    """Of each column of numbers."""
    numeric = [key for key, value in rows[0].items() if not isinstance(value, str)]
    return {key: float(np.mean([row[key] for row in rows])) for key in numeric}
