"""How soon an edit shows in Chromium under `serve`, beside a cold `site`.

    python benchmarks/serve_speed.py PROJECT PAGE FILE TEXT

Puts a word after TEXT in FILE, three times, and waits for it on PAGE. The file is restored at the end.
"""

import re
import resource
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import psutil
from playwright.sync_api import sync_playwright


def main(project, page, name, text):
    file = Path(project) / name
    original = file.read_bytes()
    if text.encode() not in original:
        sys.exit(f"{file} does not contain {text!r}")
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "tracker", "-C", project, "--cache-dir", f"{folder}/cache"]
        start = time.monotonic()
        subprocess.run([*command, "site", "--out", f"{folder}/site"], capture_output=True, check=True)
        cpu = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
        print(f"cold site: {time.monotonic() - start:.1f} s, {cpu:.2f} s of CPU")
        server = psutil.Popen([*command, "serve", "--port", "0"], stdout=subprocess.PIPE, text=True)
        try:
            with sync_playwright() as playwright:
                tab = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
                tab.goto(re.search(r"http\S+", server.stdout.readline())[0] + page)
                for word in ("editOne", "editTwo", "editThree"):
                    time.sleep(1)
                    start, before = time.monotonic(), sum(server.cpu_times()[:4])
                    file.write_bytes(original.replace(text.encode(), f"{text} ({word} : Nat) ".encode()))
                    tab.wait_for_selector(f"text={word}", timeout=120_000)
                    cpu = sum(server.cpu_times()[:4]) - before
                    print(f"edit: {time.monotonic() - start:.1f} s, {cpu:.2f} s of the server's CPU")
        finally:
            server.terminate()
            file.write_bytes(original)


if __name__ == "__main__":
    main(*sys.argv[1:])
