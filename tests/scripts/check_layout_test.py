#!/usr/bin/env python3
"""Gives scripts/check-layout small trees that keep and break each of its rules."""
import subprocess
import tempfile
import unittest
from pathlib import Path

CHECK = Path(__file__).resolve().parents[2] / "scripts/check-layout"


def problems_in(includes: dict[str, str]) -> str:
    """`includes` has the one header that each file includes. Returns what the check prints."""
    with tempfile.TemporaryDirectory() as root:
        for name, header in includes.items():
            file = Path(root, name)
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text(f'#include "{header}"\n', encoding="utf-8")
        done = subprocess.run([CHECK, root], capture_output=True, encoding="utf-8", check=False)
    assert (done.returncode != 0) == bool(done.stdout), done.stderr
    return done.stdout


class CheckLayoutTest(unittest.TestCase):
    def test_a_folder_holds_32_files(self) -> None:
        self.assertEqual(problems_in({f"app/{i}.h": "none.h" for i in range(32)}), "")
        self.assertIn("app has 33", problems_in({f"app/{i}.h": "none.h" for i in range(33)}))

    def test_folders_form_no_cycle(self) -> None:
        chain = {"widgets/a/a.h": "widgets/b/b.h", "widgets/b/b.h": "authoring/c.h", "core/authoring/c.h": "none.h"}
        self.assertEqual(problems_in(chain), "")
        self.assertIn("include each other", problems_in(chain | {"core/authoring/d.h": "widgets/a/a.h"}))

    def test_playback_is_private(self) -> None:
        runtime = {"core/runtime/playback/p.h": "none.h", "core/runtime/editing/e.cpp": "runtime/playback/p.h"}
        self.assertEqual(problems_in(runtime), "")
        self.assertIn("app/main.cpp includes", problems_in(runtime | {"app/main.cpp": "runtime/playback/p.h"}))

    def test_crowds_are_private(self) -> None:
        runtime = {"core/runtime/crowd/c.h": "none.h", "tests/runtime/t.cpp": "runtime/crowd/c.h"}
        self.assertEqual(problems_in(runtime), "")
        self.assertIn("c/calls.cpp includes", problems_in(runtime | {"core/bindings/c/calls.cpp": "runtime/crowd/c.h"}))


if __name__ == "__main__":
    unittest.main()
