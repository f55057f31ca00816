import ast
import inspect

from salton.core import Corpus


def test_no_annotation_of_corpus_names_one_of_its_methods():
    """From Python 3.14, `search.Search` would be looked up in the method `search`."""
    nodes = list(ast.walk(ast.parse(inspect.getsource(Corpus))))
    annotations = [node.annotation for node in nodes if isinstance(node, ast.arg)]
    annotations += [node.returns for node in nodes if isinstance(node, ast.FunctionDef)]
    parts = [part for each in annotations if each for part in ast.walk(each)]
    names = {part.id for part in parts if isinstance(part, ast.Name)}
    assert "Search" in names
    assert not names & set(vars(Corpus))
