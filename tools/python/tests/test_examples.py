import doctest
import re
import subprocess
import sys

import numpy as np

import ninefold


def run(root, example, *arguments):
    command = [sys.executable, root / "tools" / "python" / "examples" / example, *arguments]
    return subprocess.check_output(command, text=True, timeout=120)


def test_labelling_a_data_set(root, games, tmp_path):
    source, destination = tmp_path / "games.txt", tmp_path / "labels.npz"
    source.write_text("\n".join(game["moves"] for game in games[:3]))
    run(root, "label.py", source, destination)
    labels, count = np.load(destination), sum(len(game["legal_counts"]) for game in games[:3])
    assert labels["planes"].shape == (count, 6, 9, 9)
    assert labels["legal"][np.arange(count), labels["best_moves"]].all()
    assert np.allclose(labels["chances"].sum(axis=1), 1)
    assert 0 < np.isfinite(labels["values"]).sum() < count


def test_labels_follow_each_games_own_rules(root, games, tmp_path):
    moves = next(it["moves"] for it in games if it["standard"] != it["codingame"])
    source, destination = tmp_path / "games.csv", tmp_path / "labels.npz"
    source.write_text(f"rules,moves\nstandard,{moves}\ncodingame,{moves}\n")
    run(root, "label.py", source, destination)
    standard, codingame = np.load(destination)["values"].reshape(2, -1)
    assert (standard[-1], abs(codingame[-1])) == (0, 1)


def test_the_bot_wins_in_openspiel(root):
    assert run(root, "openspiel_bot.py").splitlines() == ["Ninefold as X: +1", "Ninefold as O: +1"]


def test_the_examples_of_the_manual_run(root, monkeypatch, data):
    blocks = re.findall(r"```python\n(.*?)```", (root / "docs" / "python.md").read_text(), re.S)
    assert blocks
    monkeypatch.chdir(data)
    exec("\n".join(blocks), {})
    assert doctest.testmod(ninefold) == (0, 3)
