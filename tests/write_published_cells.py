"""Write config/published-cells.txt. Run it only after correcting how a table or the protocol describes a paper."""

from debiaslab.cells.comparability import PUBLISHED_CELLS, definition_hash
from debiaslab.study.files import built_in
from debiaslab.study.tables import load_table


def published_cells():
    tables = {name: load_table(path) for name, path in built_in("tables").items()}
    return "".join(
        f"{definition_hash(table, table.under(table.rows[row], table.columns[column]), printed)}"
        f" {name}/{row}/{column}\n"
        for name, table in tables.items()
        for row in table.published
        for column, printed in table.printed(table.published, row).items()
    )


if __name__ == "__main__":
    PUBLISHED_CELLS.write_text(published_cells())
