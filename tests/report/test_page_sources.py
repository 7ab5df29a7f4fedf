import re
from graphlib import TopologicalSorter
from pathlib import Path

WEB = Path(__file__).parents[2] / "web"


def test_the_scripts_modules_import_each_other_in_no_circle():
    imports = {
        path.with_suffix("").resolve(): [
            (path.parent / name).resolve()
            for name in re.findall(r'from "(\.[^"]+)"', path.read_text("utf-8"))
        ]
        for path in WEB.rglob("*.ts*")
    }
    order = list(TopologicalSorter(imports).static_order())  # raises on a circle, and names it
    assert order[-1].name == "main"
