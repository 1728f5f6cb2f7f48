import re
import shutil
import sys

import nbformat
import pytest
from helpers import ROOT
from nbclient import NotebookClient

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def test_the_python_examples_run(letters, tmp_path, monkeypatch):
    shutil.copytree(letters, tmp_path / "letters")
    monkeypatch.chdir(tmp_path)
    page = (ROOT / "docs" / "python.md").read_text("utf-8")
    names = {}
    exec("\n".join(re.findall(r"```python\n(.*?)```", page, re.DOTALL)), names)
    assert [v.verdict for v in names["verdicts"]] == ["Ash", "Birch"]


def test_the_examples_for_researchers_run(letters, command, tmp_path, monkeypatch):
    """But for the encoder's download, and for PAN's pairs, which have tests of their own."""
    shutil.copytree(letters, tmp_path / "letters")
    page = (ROOT / "docs" / "research.md").read_text("utf-8")
    blocks, names = re.findall(r"```python\n(.*?)```", page, re.DOTALL), {}
    exec("\n".join(blocks), names)
    assert names["answers"].score[0] > names["answers"].score[1]
    assert names["likeness"][0, 1] > names["likeness"][0, -1]
    (tmp_path / "my_terms.py").write_text(blocks[0])
    monkeypatch.setattr(sys, "path", [*sys.path])
    monkeypatch.delitem(sys.modules, "my_terms", raising=False)
    lines = re.findall(r"(?m)^python scripts/train.py (.*(?:analyzer|classifiers).*)", page)
    assert [command("train", *line.split(), "folds=2") for line in lines] == [0, 0]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!http)([^)#]+)", page.read_text("utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []


def test_the_notebook_runs(letters, tmp_path):
    notebook = nbformat.read(ROOT / "docs" / "example.ipynb", 4)
    first = notebook.cells[1]
    first.source = first.source.replace('"federalist"', repr(str(letters)))  # which is quicker
    NotebookClient(notebook, resources={"metadata": {"path": tmp_path}}).execute()
    shown = [
        o.data for cell in notebook.cells for o in cell.get("outputs", []) if "execution_count" in o
    ]
    assert ["text/html" in data for data in shown] == [True, True, False, True, True, True, False]
    assert sum("image/png" in data for data in shown) == 2
    assert (tmp_path / "my-report" / "report.html").exists()
