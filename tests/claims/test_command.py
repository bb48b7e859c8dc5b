"""``fpnlib verify`` prints in any encoding, and only a failed check has the status 1."""

import io
import json
import sys

import pytest

from fpnlib import claims, cli
from fpnlib.claims.measures import exactly, near


def status_of(monkeypatch, experiment, *options):
    recorded = claims.Finding.AGREES
    claim = claims.Claim("a", "here", "α is 0 ± 0.", experiment=experiment, recorded=recorded)
    monkeypatch.setitem(claims.PARTS, "niching", [claim])
    try:
        return cli.main(["verify", "niching", "--jobs", "1", *options])
    except SystemExit as stop:
        return stop.code


def is_zero(lab):
    return [near("α", exactly(0), 0, 0)]


def printed(monkeypatch, encoding, *options):
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(io.BytesIO(), encoding))
    assert status_of(monkeypatch, is_zero, *options) == 0
    sys.stdout.flush()
    return sys.stdout.buffer.getvalue().decode(encoding)


@pytest.mark.parametrize(
    ("encoding", "statement"),
    [
        ("utf-8", "α is 0 ± 0."),
        ("cp1252", r"\N{GREEK SMALL LETTER ALPHA} is 0 ± 0."),
        ("ascii", r"\N{GREEK SMALL LETTER ALPHA} is 0 \N{PLUS-MINUS SIGN} 0."),
    ],
)
def test_no_letter_is_lost_in_any_encoding(encoding, statement, monkeypatch):
    assert statement in printed(monkeypatch, encoding)
    assert statement in printed(monkeypatch, encoding, "--list")
    assert json.loads(printed(monkeypatch, encoding, "--json"))[0]["statement"] == "α is 0 ± 0."


@pytest.mark.parametrize("kind", [ZeroDivisionError, MemoryError, ValueError, OSError])
def test_a_crash_is_no_contradiction(kind, monkeypatch, capsys):
    def crash(lab):
        raise kind("the cause")

    assert status_of(monkeypatch, crash) == 2
    assert "the cause" in capsys.readouterr().err


def test_a_broken_installation_is_no_contradiction(monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "fpnlib.claims.checkpoints", None)
    assert status_of(monkeypatch, is_zero) == 2
    assert "ModuleNotFoundError" in capsys.readouterr().err


def test_output_that_cannot_be_written_is_no_contradiction(monkeypatch, capsys, tmp_path):
    class FullDisk(io.StringIO):
        def flush(self):
            raise OSError("No space left")

    monkeypatch.setattr(sys, "stdout", FullDisk())
    assert status_of(monkeypatch, is_zero, "--checkpoints", str(tmp_path)) == 2
    assert capsys.readouterr().err.endswith("No space left\n")
