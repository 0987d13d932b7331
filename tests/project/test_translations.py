import ast
import gettext
import io
import os

import pytest
from django.core.management import CommandError, call_command

from tournaments.management.messages import APPS, HEADER, KEYWORDS, catalog_path
from tournaments.project import program
from tournaments.project.catalogs import compile_stale

SPANISH = """#, python-format
msgid "%(n)s hand"
msgid_plural "%(n)s hands"
msgstr[0] "una data"
msgstr[1] "%(n)s datas"

#, python-format
msgid "Table %(number)d"
msgstr "Mesa %(number)d"
"""


@pytest.fixture
def catalog(tmp_path, monkeypatch):
    """That of a small project with one message in its code and one in a template."""
    monkeypatch.setattr(program, "ROOT", tmp_path)
    path = catalog_path(tmp_path, "scoring")
    path.parent.mkdir(parents=True)
    path.write_text(HEADER + SPANISH)
    (tmp_path / "scoring" / "words.py").write_text('_("Table %(number)d")')
    (tmp_path / "templates").mkdir()
    (tmp_path / "templates" / "page.html").write_text(
        "  {% blocktranslate count n=2 %}{{ n }} hand{% plural %}{{ n }} hands"
        "{% endblocktranslate %}"
    )
    return path


def test_updating_keeps_the_spanish_and_drops_what_is_no_longer_said(catalog):
    catalog.write_text(HEADER + SPANISH + '\nmsgid "Gone"\nmsgstr "Ido"\n')

    call_command("translations", "--check")
    assert "Gone" in catalog.read_text()
    call_command("translations")

    assert catalog.read_text() == HEADER + SPANISH


@pytest.mark.parametrize(
    ("right", "wrong", "fault"),
    [
        ("Mesa %(number)d", "", "missing: Table"),
        ("%(n)s datas", "", "missing: %(n)s hand"),
        ("Table %(number)d", "Old table", "missing: Table"),
        ("#, python", "#, fuzzy, python", "fuzzy: Table"),
        ("Mesa %(number)d", "Mesa %(numero)d", "placeholders differ: Table"),
        ("Mesa %(number)d", "Mesa", "placeholders differ: Table"),
        ("%(n)s datas", "%(n)s juegos", "needs a mark"),
        ("%(n)s datas", "%(n)s [juegos|partidas", "needs a mark"),
        ("%(n)s datas", "%(n)s [jugo:juegos|partidas]", "needs a mark"),
        ("%(n)s datas", "datas", "placeholders differ: %(n)s hand"),
    ],
)
def test_the_check_names_a_faulty_translation(catalog, right, wrong, fault):
    catalog.write_text(HEADER + SPANISH.replace(right, wrong))
    out = io.StringIO()

    with pytest.raises(CommandError):
        call_command("translations", "--check", stdout=out)

    assert fault in out.getvalue()


def test_an_edited_catalog_is_compiled_again(catalog, tmp_path):
    compiled = catalog.with_suffix(".mo")
    compile_stale([tmp_path / "scoring"])
    os.utime(compiled, (0, 0))
    catalog.write_text(HEADER + SPANISH.replace("datas", "manos"))

    compile_stale([tmp_path / "scoring"])

    spanish = gettext.GNUTranslations(io.BytesIO(compiled.read_bytes()))
    assert spanish.ngettext("%(n)s hand", "%(n)s hands", 2) == "%(n)s manos"


def test_no_message_hides_from_the_catalog_in_an_f_string():
    hidden = [
        f"{path.name}:{call.lineno}"
        for app in APPS
        for path in (program.ROOT / app).rglob("*.py")
        for text in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(text, ast.JoinedStr)
        for call in ast.walk(text)
        if isinstance(call, ast.Call) and ast.unparse(call.func) in KEYWORDS
    ]
    assert hidden == []
