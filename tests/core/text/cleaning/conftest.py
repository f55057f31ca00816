import pyarrow as pa
import pytest

from salton.core.set_aside import KINDS
from salton.core.text.cleaning import clean


@pytest.fixture(scope="session")
def stretches():
    """For each text, its stretches in order: (kind, text), with None for own text."""

    def stretches(*texts, all_text=False):
        cleaned = clean(pa.array(texts, pa.large_string()), all_text)
        spans = list(zip(cleaned.spans.tolist(), cleaned.kinds.tolist(), strict=True))[::-1]
        articles, first = [], 0
        for text in cleaned.texts.to_pylist():
            data, found, done = text.encode(), [], 0
            while spans and spans[-1][0][0] < first + len(data):
                (start, end), kind = spans.pop()
                start, end = start - first, end - first
                assert done <= start < end <= len(data)
                found += [
                    (None, data[done:start].decode()),
                    (KINDS[kind], data[start:end].decode()),
                ]
                done = end
            articles.append([*found, (None, data[done:].decode())])
            first += len(data)
        assert not spans
        return articles

    return stretches
