"""Tables as pandas DataFrames."""

from collections.abc import Sequence

from pandas import DataFrame

from stylonet.charts import Row


def frame(rows: Sequence[Row]) -> DataFrame:
    """A first column without a heading names the rows."""
    table = DataFrame(list(rows))
    return table.set_index("").rename_axis(None) if "" in table.columns else table
