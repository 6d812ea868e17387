"""Write config/published-cells.txt. Run it only after correcting how a table or the protocol describes a paper."""

from debiaslab.cells.comparability import SEALS, seal
from debiaslab.study.files import built_in
from debiaslab.study.tables import load_table


def seals():
    tables = {name: load_table(path) for name, path in built_in("tables").items()}
    return "".join(
        f"{seal(table, table.under(table.rows[row], table.columns[column]), printed)} {name}/{row}/{column}\n"
        for name, table in tables.items()
        for row in table.published
        for column, printed in table.printed(table.published, row).items()
    )


if __name__ == "__main__":
    SEALS.write_text(seals())
