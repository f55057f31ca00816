import ast
import inspect

from salton.core import Corpus
from salton.core.questions import Questions


def test_no_annotation_of_corpus_names_one_of_its_methods():
    """From Python 3.14, `search.Search` would be looked up in the method `search`."""
    classes = Corpus, Questions
    nodes = list(ast.walk(ast.parse("\n".join(map(inspect.getsource, classes)))))
    annotations = [node.annotation for node in nodes if isinstance(node, ast.arg)]
    annotations += [node.returns for node in nodes if isinstance(node, ast.FunctionDef)]
    parts = [part for each in annotations if each for part in ast.walk(each)]
    names = {part.id for part in parts if isinstance(part, ast.Name)}
    assert "Search" in names
    assert not names & {name for each in classes for name in vars(each)}
