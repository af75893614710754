"""The modules of the scripts become one script."""

import pytest

from fcareport.report.browser.scripts import joined_modules, site_script
from fcareport.support.about import TEMPLATES
from fcareport.support.messages import InputError


def test_each_module_has_a_scope_of_its_own(page):
    modules = {
        "scripts/a.js": b'import {\r\n  twice,\r\n} from "./b.js";\r\n'
        b"const own = 4;\r\nexport const result = twice(own);",
        "scripts/b.js": b"const own = 2;\n/** @param {number} n */\nexport function twice(n) { return own * n; }",
    }
    assert page.evaluate(f"() => {{ {joined_modules(['a.js'], modules)} return modules['a.js']; }}") == {"result": 8}


def test_every_module_is_used():
    script = site_script({}).decode()
    assert [path.name for path in (TEMPLATES / "scripts").glob("*.js") if f'["{path.name}"] =' not in script] == []


def test_a_replacement_without_its_exports_is_refused():
    with pytest.raises(InputError, match=r"templates/scripts/ticks.js: .* imports `Ticks`"):
        site_script({"scripts/ticks.js": b"class Ticks {}"})
