"""Where Salton keeps its files. The environment can move each folder."""

import os
from pathlib import Path

from platformdirs import user_cache_path, user_config_path, user_data_path

MANIFEST_NAME = "salton-index.json"
"""The file that makes a folder an index."""


def cache_folder() -> Path:
    """Indexes: safe to delete."""
    return Path(os.environ.get("SALTON_CACHE_DIR") or user_cache_path("salton"))


def data_folder() -> Path:
    """Topics, pins, hidden words and marks."""
    return Path(os.environ.get("SALTON_DATA_DIR") or user_data_path("salton"))


def config_folder() -> Path:
    """Keys and theme."""
    return Path(os.environ.get("SALTON_CONFIG_DIR") or user_config_path("salton"))
