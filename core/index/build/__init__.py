"""Indexing: a map step that makes segments, then the layer derived from them all."""
