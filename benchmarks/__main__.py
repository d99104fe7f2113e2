"""Prints the tables of docs/performance.md: all of them, or those named."""

import platform
import sys
from importlib import import_module

import salvo

TABLES = ["odds", "start", "files", "game", "battles", "engine", "before", "server", "features"]

if __name__ == "__main__":
    build = "compiled" if salvo.is_compiled() else "pure Python"
    print(f"Salvo {salvo.__version__}, {build}, Python {platform.python_version()}")
    for name in sys.argv[1:] or TABLES:
        if name not in TABLES:
            sys.exit(f"There is no benchmark {name!r}. Choose from {', '.join(TABLES)}.")
        print(f"\n### {name}\n")
        import_module(f"benchmarks.{name}").main()
