"""Copy the docstrings of the installed native module into its stub, where editors can read them.

The Rust source is the one place to edit them. With --check, fail if the stub is out of date.
"""

import ast
import inspect
import subprocess
import sys
import textwrap
from pathlib import Path

from giljabi import _native

STUB = Path(__file__).parents[1] / "python/giljabi/_native.pyi"
HEADER = "# Edit the signatures here. scripts/copy_docstrings.py copies the docstrings from the Rust source.\n"


def document(statements: list[ast.stmt], owner: object, indent: str) -> None:
    """Give each class and function in `statements` the docstring of the attribute of `owner` that has its name."""
    for node in statements:
        if not isinstance(node, ast.ClassDef | ast.FunctionDef) or node.name.startswith("_"):
            continue
        attribute = getattr(owner, node.name)
        if not attribute.__doc__:
            continue
        text = textwrap.indent(inspect.cleandoc(attribute.__doc__), indent).lstrip()
        docstring = ast.Expr(ast.Constant(f"{text}\n{indent}" if "\n" in text else text))
        node.body = [docstring, *(statement for statement in node.body if not isinstance(statement, ast.Expr))]
        document(node.body, attribute, indent + "    ")


def main() -> None:
    old = STUB.read_text(encoding="utf-8")
    tree = ast.parse(old)
    document(tree.body, _native, "    ")
    ruff = [sys.executable, "-m", "ruff", "format", "--stdin-filename", str(STUB)]
    new = subprocess.run(ruff, input=HEADER + ast.unparse(tree), encoding="utf-8", stdout=subprocess.PIPE, check=True)
    if "--check" not in sys.argv:
        STUB.write_text(new.stdout, encoding="utf-8")
    elif new.stdout != old:
        sys.exit(f"{STUB.name} is out of date; run scripts/{Path(__file__).name}")


if __name__ == "__main__":
    main()
