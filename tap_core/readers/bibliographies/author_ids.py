"""Lists of ids and ORCIDs that a file gives beside its list of authors."""

import polars as pl

from ..records import RECORDS
from ..reports import Remarks


def paired(records: pl.DataFrame, remarks: Remarks, *, strict: bool) -> pl.DataFrame:
    """Ids that cannot be matched to names one by one would be given to the wrong people.

    They are left out, with a note. In a `strict` file, which its user can mend, they are a fault.
    """
    named = pl.col("names").list.len()
    for field in "author_ids", "orcids":
        if not records[field].list.len().sum():
            records = records.with_columns(pl.lit(None, RECORDS[field]).alias(field))
            continue
        known = pl.col(field).list.len()
        unequal = records.filter(named != known, named > 0, known > 0).select("line", named, known)
        for line, names, ids in unequal.head(1).rows():
            cause = f"there are {names} authors and {ids} {field.replace('_', ' ')}"
            if strict and field == "author_ids":
                raise remarks.fault(f"{cause}. Give one for each name, empty if unknown.", line)
            remarks.note(f"on line {line} {cause}, which were not used ({len(unequal):,} in all).")
        records = records.with_columns(
            names=pl.when(named > 0).then("names").otherwise(pl.lit("").repeat_by(known))
        )
        filled = pl.col(field).list.eval(pl.element().replace("", None))
        records = records.with_columns(pl.when(known > 0, known == named).then(filled))
    return records
