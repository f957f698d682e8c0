"""Read pictures as a published page does: under Pyodide, from pixels, and without Pillow."""

import json
import subprocess
import tempfile
from pathlib import Path

import numpy as np

import freecell_widget as fc

ROOT = Path(__file__).parents[2]
RUN_IN_NODE = """
const [folder, ...mounts] = process.argv.slice(1);
const pyodide = await (await import(`${folder}/pyodide.mjs`)).loadPyodide();
await pyodide.loadPackage("numpy", { messageCallback() {} });
mounts.forEach((mount, at) => {
    pyodide.FS.mkdir(`/mount${at}`);
    pyodide.mountNodeFS(`/mount${at}`, mount);
});
pyodide.globals.set("cpu", () => process.cpuUsage().user / 1e6);
console.log(pyodide.runPython(`
import json, pathlib, sys
sys.dont_write_bytecode = True
sys.path.append("/mount0")
import numpy as np
from freecell_widget.screenshots import read_pixels
found = []
for path in sorted(pathlib.Path("/mount1").iterdir()):
    pixels, start = np.load(path), cpu()
    reading = read_pixels(pixels)
    found.append([str(reading.board), reading.message, cpu() - start])
json.dumps(found)`));
"""


def read_in_pyodide(pictures):
    """For each picture, the board's text, the message, and the seconds of CPU."""
    with tempfile.TemporaryDirectory() as folder:
        for at, picture in enumerate(pictures):
            np.save(Path(folder, f"{at:04}"), np.asarray(picture))
        folders = ROOT / ".scratch/pyodide", Path(fc.__file__).parents[1], folder
        command = ["node", "--input-type=module", "--eval", RUN_IN_NODE, *folders]
        run = subprocess.run(command, capture_output=True, text=True, check=False)
    assert run.returncode == 0, run.stderr[-3_000:]
    return json.loads(run.stdout)
