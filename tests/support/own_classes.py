"""Classes and learners that were model-written without sight of the search."""

import json
import zipfile
from pathlib import Path

from folders import ZOO


def unpack(folder, name):
    """The set `first` or `second`, as (learner, class, whether it is a PAC learner)."""
    with zipfile.ZipFile(ZOO / "own_classes.zip") as archive:
        archive.extractall(folder)
    home = Path(folder, name)
    return [
        (str(home / each["learner"]), str(home / each["class"]), each["is_pac"])
        for each in json.loads((home / "manifest.json").read_text())
    ]
