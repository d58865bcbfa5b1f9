"""A dataset of one record, as it was first written. Programs that read it must be able to read today's."""

import json
from pathlib import Path

import numpy as np

from jantaku.env import write_dataset

STORED = Path(__file__).parent


def test_the_same_record_gives_the_same_columns_and_manifest(tmp_path, monkeypatch):
    monkeypatch.chdir(STORED)
    [path] = write_dataset("record-v1-unfinished.json", tmp_path, hidden=True).shards
    with np.load(STORED / "dataset-v1-shard.npz") as then, np.load(path) as now:
        assert len(then) == 11
        for name, column in then.items():
            assert now[name].dtype == column.dtype and np.array_equal(now[name], column), name
    manifest = json.loads((STORED / "dataset-v1.json").read_text())
    assert manifest.items() <= json.loads((tmp_path / "dataset.json").read_text()).items()
