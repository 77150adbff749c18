"""The dashboard behind a real nginx, set up as docs/studies.md says, with a certificate made here."""

import re
import shutil
import subprocess
from pathlib import Path

import pytest
from playwright.sync_api import expect

from crosstopic import study
from crosstopic.reading.samples import sample
from support.dashboard import Dashboard, close_panel, download, find_chromium, open_page, press, upload
from support.data import require
from support.programs import free_port, running
from support.rating import give

NAME = "study.example.org"  # which only the browser below resolves, and to loopback


@pytest.fixture
def proxied(tmp_path):
    """The public address, and the owner's own as the command prints it."""
    nginx, openssl = require(shutil.which("nginx"), "nginx"), require(shutil.which("openssl"), "OpenSSL")
    making = f"req -x509 -newkey rsa:2048 -nodes -subj /CN={NAME} -keyout study.key -out study.crt"
    subprocess.run([openssl, *making.split()], cwd=tmp_path, check=True, capture_output=True)
    manual = (Path(__file__).parents[2] / "docs" / "studies.md").read_text("utf-8")
    port = free_port()
    dashboard = Dashboard("--public-url", public := f"https://{NAME}:{port}")
    server = re.search(r"```nginx\n(.*?)```", manual, re.DOTALL)[1]
    assert re.findall("listen .*", server) == ["listen 443 ssl;"]
    server = server.replace("listen 443", f"listen 127.0.0.1:{port}").replace(":8501", f":{dashboard.port}")
    folders = "".join(f"{kind}_temp_path {kind};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
    (tmp_path / "nginx.conf").write_text(
        "daemon off; master_process off; pid nginx.pid; events {}"
        f"http {{ access_log off; {folders} {server.replace('/etc/ssl/private/', '')} }}"
    )
    try:
        with running([nginx, "-p", tmp_path, "-c", "nginx.conf", "-e", "stderr"], f"http://127.0.0.1:{port}"):
            yield public, dashboard.process.stdout.readline().split()[-1]
    finally:
        dashboard.kill()


def test_an_evaluator_rates_and_the_owner_works_through_an_https_proxy(proxied, browser):
    public, owners_address = proxied
    study.create_study("pilot", [sample("jaguar")], ["semantic", "rb"], evaluators=1)
    rules = f"--host-resolver-rules=MAP {NAME} 127.0.0.1, MAP * ~NOTFOUND"
    with browser.browser_type.launch(executable_path=find_chromium(), args=[rules]) as outside:
        owner = open_page(outside.new_context(ignore_https_errors=True), owners_address)
        [secret] = [cookie for cookie in owner.context.cookies() if cookie["name"].startswith("crosstopic")]
        assert (secret["secure"], secret["httpOnly"], owner.url) == (True, True, f"{public}/")
        press(owner, "Studies", "link")
        link = owner.locator("code").inner_text()
        assert link.startswith(f"{public}/rate/")

        for position, has_scripts in enumerate((True, False, True), 1):
            phone = outside.new_page(ignore_https_errors=True, java_script_enabled=has_scripts)
            phone.goto(f"{link}/{position}")
            give(phone, position, 6, "through the proxy")
            expect(phone.get_by_role("status")).to_contain_text(f"Grouping {position} is saved.")
            assert phone.url.startswith(link)
        assert phone.goto(f"{public}/studies").status == 403

        press(owner, "Results", "tab")
        expect(owner.get_by_text("1 of 1 evaluator has finished.")).to_be_visible()
        press(owner, "Export")
        assert download(owner, "Download the report").read_text("utf-8").count("through the proxy") == 3
        judgements = download(owner, "Download the judgements").read_bytes()
        close_panel(owner)
        press(owner, "Analyse a file")
        upload(owner, "judgements.csv", judgements)
        expect(owner.get_by_text("through the proxy")).to_have_count(3)
