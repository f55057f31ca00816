import subprocess
import sys

import grimp


def test_no_two_modules_import_each_other():
    graph = grimp.build_graph("salton.tui", cache_dir=None)
    imports = {(a, b) for a in graph.modules for b in graph.find_modules_directly_imported_by(a)}
    assert imports
    assert not {(a, b) for a, b in imports if (b, a) in imports}


def test_the_first_paint_needs_no_numpy():
    program = (
        "import sys, salton.tui.cli.app, salton.tui.explorer.app as explorer;"
        "explorer.Explorer(explorer.LoadCorpus('sample', options={'hide': ['said']}));"
        "sys.exit('numpy' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", program]).returncode == 0
