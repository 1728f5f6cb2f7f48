"""Tables as pandas DataFrames."""

from collections.abc import Iterable

from pandas import DataFrame

from stylonet.charts import Row


def frame(rows: Iterable[Row]) -> DataFrame:
    """A first column without a heading names the rows."""
    table = DataFrame(list(rows))
    return table.set_index("").rename_axis(None) if "" in table.columns else table
