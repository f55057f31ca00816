"""Other ways to divide a corpus. They are slow, so their results are kept beside the cache."""

from typing import Any

import numpy as np
from joblib import Memory
from sklearn.cluster import KMeans
from sklearn.decomposition import NMF, LatentDirichletAllocation, TruncatedSVD
from sklearn.feature_extraction.text import TfidfTransformer
from sklearn.preprocessing import normalize
from xxhash import xxh3_64_hexdigest

from salton.core.folders import cache_folder
from salton.core.index.index import Index

LSA_DIMENSIONS = 100
LDA_PASSES = 20
MINILM, MINILM_TOKENS = "Xenova/all-MiniLM-L6-v2", 256
_FOLDER = cache_folder().with_name(f"{cache_folder().name}-benchmarks")


@Memory(_FOLDER, verbose=0).cache
def fit(method: str, counts: Any, n: int) -> tuple[Any, Any]:
    """Each document's cluster, or -1 if it has no words; and any (n, words) loadings."""
    tfidf = TfidfTransformer(sublinear_tf=True).fit_transform(counts)
    if method == "LSA":
        points = TruncatedSVD(LSA_DIMENSIONS, random_state=0).fit_transform(tfidf)
        clusters, loadings = _k_means(points, n), None
    elif method == "NMF":
        model = NMF(n, init="nndsvda", random_state=0)
        clusters, loadings = model.fit_transform(tfidf).argmax(axis=1), model.components_
    else:
        model = LatentDirichletAllocation(n, max_iter=LDA_PASSES, random_state=0)
        clusters, loadings = model.fit_transform(counts).argmax(axis=1), model.components_
    return np.where(np.diff(counts.indptr) > 0, clusters, -1), loadings


def minilm(texts: list[str], n: int) -> tuple[Any, None]:
    """k-means on mean-pooled sentence embeddings, the heart of BERTopic."""
    return _k_means(embed(texts), n), None


def embed(texts: list[str]) -> Any:
    """(texts, 384) MiniLM's vectors."""
    import onnxruntime
    from huggingface_hub import hf_hub_download
    from tokenizers import Tokenizer, Truncation

    tokenizer = Tokenizer.from_file(hf_hub_download(MINILM, "tokenizer.json"))
    settings = onnxruntime.SessionOptions()
    settings.intra_op_num_threads = 1
    session = onnxruntime.InferenceSession(hf_hub_download(MINILM, "onnx/model.onnx"), settings)
    folder, vectors = _FOLDER / "minilm", []
    folder.mkdir(parents=True, exist_ok=True)
    tokenizer.padding, tokenizer.truncation = None, Truncation(max_length=MINILM_TOKENS)
    encode = tokenizer.compile().encode
    for text in texts:
        ids = np.array([encode(text).ids], np.int64)
        path = folder / f"{xxh3_64_hexdigest(ids.tobytes())}.npy"
        if not path.exists():
            inputs = {"input_ids": ids, "attention_mask": ids * 0 + 1, "token_type_ids": ids * 0}
            np.save(path, session.run(None, inputs)[0][0].mean(axis=0))
        vectors.append(np.load(path))
    return np.array(vectors)


def own_texts(index: Index, documents: Any) -> list[str]:
    """Without what is set aside: quotes, signatures and the like."""
    texts = []
    for document in documents.tolist():
        segment, _, base = index.locate(int(index.document_articles[document]))
        text = segment.texts[document - base]
        for stretch in reversed(segment.set_aside(document - base)):
            text = f"{text[: stretch.start]} {text[stretch.end :]}"
        texts.append(text)
    return texts


def _k_means(points: Any, n: int) -> Any:
    return KMeans(n, n_init=10, random_state=0).fit_predict(normalize(points))
