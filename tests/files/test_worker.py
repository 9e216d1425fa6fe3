import os

import pytest

from synesth_corpus.files.errors import SynesthError
from synesth_corpus.files.limits import EXCEL_COLUMNS
from synesth_corpus.files.workbooks import as_workbook
from synesth_corpus.files.worker import meanwhile


def test_a_refusal_comes_back_as_it_was_made():
    with pytest.raises(SynesthError, match="do not fit in a workbook"):
        meanwhile(as_workbook, [["a"] * (EXCEL_COLUMNS + 1)]).result()


def test_a_worker_that_was_ended_gives_a_message_and_is_replaced():
    with pytest.raises(SynesthError, match="worker process was ended"):
        meanwhile(os._exit, 1).result()
    assert meanwhile(os.getpid).result() != os.getpid()
