"""What is known of Colab and VS Code, imitated in JupyterLab. The real hosts are not tested."""

import subprocess
import sys

from playwright.sync_api import expect

import freecell_widget as fc

from .lab import Notebook, TableView, serve
from .test_other_hosts import play
from .widgets import WIDGETS

# These are Colab's versions, and a front end for JupyterLab that goes with them.
COLAB_PACKAGES = "ipywidgets==7.7.1 anywidget==0.9.21 jupyterlab_widgets==1.1.11 ipython_genutils"
DROP_WHAT_THREADS_SEND = """
import threading, comm.base_comm
def send(self, *args, send=comm.base_comm.BaseComm.send, **options):
    if not threading.current_thread().name.startswith("freecell"):
        send(self, *args, **options)
comm.base_comm.BaseComm.send = send
"""


def test_colabs_versions_with_a_kernel_that_drops_what_threads_send(browser, tmp_path):
    site = tmp_path / "site"
    install = ["pip", "install", "--quiet", "--no-deps", "--target", site, *COLAB_PACKAGES.split()]
    subprocess.run([sys.executable, "-m", *install], check=True)
    env = {"PYTHONPATH": str(site), "JUPYTER_PATH": str(site / "share/jupyter")}
    with serve(tmp_path, env=env) as server:
        notebook = Notebook(server, browser)
        notebook.run(DROP_WHAT_THREADS_SEND + "import anywidget, ipywidgets")
        versions = notebook.python("(ipywidgets.__version__, anywidget.__version__)")
        assert versions == ("7.7.1", "0.9.21")
        table = notebook.table("617")
        play(table)
        table.button("Review").click()
        table.button("Try again from here").wait_for()

        expect(notebook.table("146692").message).to_contain_text("This deal cannot be won")

        puzzle = notebook.show(WIDGETS["puzzle"])
        puzzle.keys(*"6q6w6", "Enter")
        expect(puzzle.root.locator(".fc-feedback")).to_contain_text("Right, in 2 moves")

        stepper = notebook.show("fc.Stepper(fc.Line(1, '6a 6b'), index=1)", ".freecell-stepper")
        stepper.button("Play from here").click()
        practice = TableView(notebook.page.locator(".freecell-table"))
        practice.keys(*"1w")
        practice.expect_board(fc.deal(1).play("6a 1b"))
        notebook.page.get_by_role("button", name="Back to the line").click()
        expect(stepper.root).to_be_visible()

        search = notebook.show(WIDGETS["search"], ".freecell-search")
        search.keys("End")
        expect(search.root.get_by_role("status")).to_contain_text("Won.")

        table = notebook.show(WIDGETS["difficulty"])
        notebook.page.locator(".fc-filters select").select_option(index=3)
        table.expect_board(fc.deal(3))
        notebook.close()
