import re


def test_the_manuals_examples_run(root, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    page = (root / "docs/python.md").read_text(encoding="utf-8")
    exec("".join(re.findall(r"\n\n```python\n(.*?)```", page, re.DOTALL)), {})
    assert "report.html" in capsys.readouterr().out
