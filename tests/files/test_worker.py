import multiprocessing
import os
import subprocess
import sys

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


def process_that_works():
    return meanwhile(os.getpid).result()


def test_a_process_of_a_users_pool_does_the_work_itself():
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        assert pool.apply(process_that_works) == pool.apply(os.getpid)


def test_a_script_needs_no_guard_and_no_script_in_the_current_folder_is_run(tmp_path):
    script, folder = tmp_path / "script.py", tmp_path / "project"
    script.write_text(
        "import os\nfrom synesth_corpus.files.worker import meanwhile\n"
        "print(meanwhile(abs, -1).result(), os.environ.get('PYTHONSAFEPATH'))\n",
        "utf-8",
    )
    folder.mkdir()
    (folder / "random.py").write_text("print('a sample of sentences')", "utf-8")
    done = subprocess.run([sys.executable, script], cwd=folder, capture_output=True, text=True)
    assert (done.stdout, done.stderr) == ("1 None\n", "")
