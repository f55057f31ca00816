import grimp


def test_no_two_modules_import_each_other():
    graph = grimp.build_graph("salton.tui", cache_dir=None)
    imports = {(a, b) for a in graph.modules for b in graph.find_modules_directly_imported_by(a)}
    assert imports
    assert not {(a, b) for a, b in imports if (b, a) in imports}
