from dataclasses import fields

import numpy as np
import pytest

from model.bundle import SHIPPED
from model.corpus import CorpusError, Label, Row
from model.study import reading
from model.training.page_table import table_of
from model.url_model import UrlModel

ROWS = [
    Row(f"https://garden{n}.org/", [*Label][n % 2], html=f"<title>{'Beds ' * n}</title>" + "<input>" * n)
    for n in range(21)
]


@pytest.fixture(autouse=True)
def small_batches(monkeypatch):
    monkeypatch.setattr(reading, "_BATCH", 2)


@pytest.mark.parametrize("rows", [[], [*ROWS[:4], Row("", Label.BENIGN), Row("", Label.BENIGN), *ROWS[4:]]])
def test_the_table_is_the_one_that_one_process_reads(rows):
    found, wanted = reading.read_table(rows, SHIPPED), table_of(rows, UrlModel.load(SHIPPED))
    for field in fields(wanted):
        np.testing.assert_array_equal(getattr(found, field.name), getattr(wanted, field.name))


def test_a_fault_late_in_the_corpus_is_reported():
    def rows():
        yield from ROWS
        raise CorpusError("line 22")

    with pytest.raises(CorpusError, match="line 22"):
        reading.read_table(rows(), SHIPPED)
