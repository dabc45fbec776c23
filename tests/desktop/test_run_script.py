import importlib.util
import sys
from pathlib import Path

import pytest

spec = importlib.util.spec_from_file_location("run", Path(__file__).parents[2] / "run.py")
run = importlib.util.module_from_spec(spec)
spec.loader.exec_module(run)


@pytest.mark.skipif(sys.platform != "linux", reason="about Linux packages")
def test_a_missing_library_gets_the_exact_command(monkeypatch, capsys):
    monkeypatch.setenv("DISPLAY", ":0")
    monkeypatch.setattr(run, "loads", lambda library: library != "libxcb-cursor.so.0")
    monkeypatch.setattr(run.shutil, "which", lambda name: name == "apt-get")
    assert not run.missing_libraries("solve") and not run.missing_libraries("test")
    with pytest.raises(SystemExit):
        run.main([])
    assert "apt-get install -y libxcb-cursor0\n" in capsys.readouterr().err
