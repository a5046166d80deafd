import subprocess
import sys


def test_rules_imports_only_standard_library():
    script = "import sys; before = {*sys.modules}; import fifteentwo.rules; print(*{*sys.modules} - before)"
    modules = subprocess.check_output([sys.executable, "-c", script], encoding="utf-8").split()
    assert {module.partition(".")[0] for module in modules} - sys.stdlib_module_names == {"fifteentwo"}
