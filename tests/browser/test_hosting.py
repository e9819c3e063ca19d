"""Other people's machines: caches, a proxy with replicas, a host's frame, and a push."""

import re
import shutil
import socket
import subprocess
import sys
import time
from contextlib import ExitStack
from urllib.parse import urlsplit

import psutil
import pytest
from playwright.sync_api import expect

from benchmarks.arrival import arrive
from tests.browser.using import answer, cell, enter, expect_formula, go_to, press, saved, settle
from tests.server import serving
from tests.support import ROOT, program

STREAMLIT = (sys.executable, "-m", "streamlit", "run", "app.py", "--server.address=localhost")


def test_plain_streamlit_sends_little_at_first_and_next_to_nothing_again(browser):
    with serving(STREAMLIT, prefix="class/room") as (address, _), browser.new_context() as context:
        first, second = (arrive(context, f"{address}/vectors")[1] for _ in range(2))
    assert 1e6 < sum(first.values()) < 4.7e6
    assert sum(second.values()) < 1e5
    assert not [url for url in first if "Material" in url or "Serif" in url]


def test_the_app_also_runs_where_a_host_only_runs_its_script(visit, tmp_path):
    shutil.copytree(ROOT / "pages", tmp_path / "pages")
    shutil.copytree(ROOT / ".streamlit", tmp_path / ".streamlit")
    script = f"import sys\nsys.path.append({str(ROOT)!r})\nfrom chalkboard.panels import home\nhome.draw()"
    (tmp_path / "app.py").write_text(script, encoding="utf-8")
    with serving(STREAMLIT, folder=tmp_path) as (address, _):
        page = visit("", through=address)
        go_to(page, "Vectors")
        expect(page.locator(".main-svg").first).to_be_visible()


@pytest.mark.skipif(sys.platform == "win32", reason="a process cannot replace itself there")
def test_a_push_brings_new_modules_with_its_new_pages(visit, tmp_path):
    for name in ("algorithms", "chalkboard", "pages", ".streamlit"):
        shutil.copytree(ROOT / name, tmp_path / name)
    shutil.copy(ROOT / "app.py", tmp_path)
    with serving(STREAMLIT, folder=tmp_path) as (address, _):
        page = visit("vectors", through=address)
        enter(cell(page, 1, 1), "7")
        settle(page)
        for path, addition in [
            ("chalkboard/lessons/vectors.py", "NEW = 'From the push'"),
            ("pages/vectors.py", "st.write(lesson.NEW)"),
            ("chalkboard/widgets/static/dom.js", "document.body.dataset.pushed = 'yes';"),
        ]:
            with (tmp_path / path).open("a", encoding="utf-8") as file:
                file.write(f"\n{addition}\n")
        expect(page.locator("body")).to_have_attribute("data-pushed", "yes", timeout=60_000)
        expect(page.get_by_text("From the push")).to_be_visible()
        expect(cell(page, 1, 1)).to_have_value("7")


def test_the_manuals_proxy_outlives_a_replica_that_is_lost_in_mid_edit(visit, tmp_path):
    manual = re.search(
        r"```nginx\n(.*?)```", (ROOT / "docs/deployment.md").read_text(encoding="utf-8"), re.S
    )[1]
    with socket.create_server(("localhost", 0)) as probe:
        port = probe.getsockname()[1]
    with ExitStack() as stack:
        replicas = [stack.enter_context(serving()) for _ in range(2)]
        for old, (address, _) in zip(("8501", "8502"), replicas, strict=True):
            manual = manual.replace(f":{old};", f":{urlsplit(address).port};")
        folders = "".join(
            f"{kind}_temp_path .;" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        )
        site = manual.replace("listen 80;", f"listen 127.0.0.1:{port};")
        settings = (
            f"daemon off; master_process off; pid pid; events {{}} http {{access_log off; {folders} {site}}}"
        )
        (tmp_path / "nginx.conf").write_text(settings, encoding="utf-8")
        proxy = subprocess.Popen([program("nginx"), "-p", tmp_path, "-c", "nginx.conf", "-e", "stderr"])
        stack.callback(proxy.wait)
        stack.callback(proxy.kill)
        time.sleep(1)
        page = visit("vectors", through=f"http://localhost:{port}", u=f"[4,{'0' * 1500}2]", v="[1,3]")
        cell(page, 1, 1).fill("1")
        (in_use,) = (
            process
            for _, process in replicas
            if any(each.status == "ESTABLISHED" for each in psutil.Process(process.pid).net_connections())
        )
        in_use.kill()
        page.keyboard.type("1/2")
        expect_formula(answer(page), r"v\rangle = \frac{23}{2}")
        press(page, "Export")
        assert b"23" in saved(page, "Markdown")


def test_a_hosts_fork_button_covers_nothing(browser):
    allowed = "--client.allowedOrigins=http://localhost:*"
    with serving((*STREAMLIT, allowed)) as (address, _), browser.new_context() as context:
        page = context.new_page()
        page.set_viewport_size({"width": 1366, "height": 768})
        page.goto(f"{address}/_stcore/health")
        page.set_content(
            f'<iframe src="{address}/xor" style="position: fixed; inset: 0; border: 0" width=1366 height=768>'
        )
        app = page.frame_locator("iframe")
        expect(answer(app)).to_be_visible()
        items = [{"key": "fork", "label": "Fork"}, {"key": "github", "label": "GitHub"}]
        message = {"stCommVersion": 1, "type": "SET_TOOLBAR_ITEMS", "items": items}
        page.evaluate("(message) => frames[0].postMessage(message, '*')", message)
        fork, switch = (app.get_by_role("button", name=name).bounding_box() for name in ("Fork", "한국어"))
        assert switch["x"] + switch["width"] < fork["x"]
        assert fork["y"] + fork["height"] <= app.get_by_role("button", name="Share").bounding_box()["y"]
