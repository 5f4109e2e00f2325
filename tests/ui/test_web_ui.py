"""The web UI and the history server, in headless Chromium and over plain HTTP."""

import http.client
import http.server
import json
import os
import re
import shutil
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest
from conftest import TOKEN_VARIABLE, VONK, serving

# Only one of the two clients' environments has these, as the pages do not depend on the client.
webdriver = pytest.importorskip("selenium.webdriver")
prometheus = pytest.importorskip("prometheus_client.parser")

TOKEN = "let-me-in"
ENDLESS = "SELECT sum(hash(id)) FROM range(0, 1000000000000000, 1, 1)"
MARKUP = "<img src=x onerror=alert(1)>"
JOIN = """
    SELECT c.id % 5 AS segment, count(*) AS orders FROM range(200000) o JOIN range(1000) c ON o.id % 2000 = c.id
    GROUP BY 1"""


def eventually(check):
    deadline = time.monotonic() + 60
    while not (result := check()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return result


def address_in(log):
    return eventually(lambda: re.search(r"is at (http://127\.0\.0\.1:(\d+)/\S*)\n", log.read_text()))


class Site:
    def __init__(self, log, token=None):
        found = address_in(log)
        self.printed, self.port = found[1], int(found[2])
        self.address = f"http://127.0.0.1:{self.port}/"
        self.token = token or self.printed.partition("#token=")[2]

    def request(self, path, method="GET", body=None, **headers):
        headers = {"Authorization": f"Bearer {self.token}", "Content-Type": "application/json"} | headers
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=60)
        try:
            connection.request(method, path, body, {name: value for name, value in headers.items() if value})
            response = connection.getresponse()
            return response.status, response.read().decode()
        finally:
            connection.close()

    def jobs(self, choices=""):
        return json.loads(self.request(f"/api/runs/live/jobs?{choices}")[1])["rows"]


class Browser:
    def __init__(self, driver):
        self.driver = driver

    def open(self, site, page="", token=True):
        self.driver.get("about:blank")
        self.driver.get(f"{site.address}#token={site.token}" if token and site.token else site.address)
        self.wait_for("main > *")
        if page:
            self.driver.get(f"{site.address}#/{page}")

    def texts(self, selector):
        return self.driver.execute_script(
            "return [...document.querySelectorAll(arguments[0])].map((each) => each.textContent)", selector
        )

    def wait_for(self, selector, text=""):
        return eventually(lambda: [each for each in self.texts(selector) if text in each])

    def click(self, selector, text=""):
        self.wait_for(selector, text)
        elements = self.driver.find_elements("css selector", selector)
        next(each for each in elements if text in each.get_attribute("textContent")).click()


@pytest.fixture(scope="module")
def chromium():
    program = shutil.which("chromedriver")
    if not program:
        (pytest.fail if os.environ.get("VONK_REQUIRE_PROGRAMS") else pytest.skip)("chromedriver is not installed")
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium") or ""
    # No name but those of this machine resolves, so a page that needed the internet would fail.
    offline = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"
    for argument in ("--headless", "--no-sandbox", "--no-proxy-server", "--window-size=1400,1000", offline):
        options.add_argument(argument)
    options.set_capability("goog:loggingPrefs", {"browser": "SEVERE"})
    with webdriver.Chrome(options, webdriver.ChromeService(program)) as driver:
        yield driver


@pytest.fixture
def browser(chromium):
    yield Browser(chromium)
    chromium.get("about:blank")
    # Some tests ask for refusals, which count as the network's errors.
    assert [entry for entry in chromium.get_log("browser") if entry["source"] != "network"] == []


@pytest.fixture(scope="module")
def live(tmp_path_factory):
    folder = tmp_path_factory.mktemp("ui")
    with serving(folder, "--ui-port", "0", token=TOKEN) as server:
        yield server, Site(folder / "server.log", TOKEN)


@pytest.fixture
def site(live):
    return live[1]


@pytest.fixture
def spark(live):
    yield live[0].session(f";token={TOKEN}")
    live[0].stop_sessions()


@contextmanager
def endless_job(spark, site):
    """Gives its id, and the future of its action."""
    with ThreadPoolExecutor() as thread:
        action = thread.submit(spark.sql(ENDLESS).collect)
        try:
            yield eventually(lambda: [job["id"] for job in site.jobs("state=RUNNING") if job["stages"]])[0], action
        finally:
            if not action.done():
                spark.interruptAll()


def test_the_token_is_asked_for_and_a_given_one_is_not_printed(site, browser):
    assert TOKEN not in site.printed
    for path in ("/api/runs", "/api/runs/live/settings", "/metrics"):
        assert site.request(path, Authorization="")[0] == site.request(path, Authorization="Bearer no")[0] == 401
    browser.open(site, token=False)
    browser.driver.find_element("name", "token").send_keys(TOKEN + "\n")
    browser.wait_for("nav", "jobs")


def test_a_query_is_drawn_with_its_stages_and_its_hottest_operator(spark, site, browser):
    spark.sql(JOIN).collect()
    browser.open(site)
    browser.click("td a", "AS segment")
    assert "100K rows" in browser.wait_for(".node", "BroadcastHashJoin")[0]
    assert browser.texts(".frame a") == ["Stage 0", "Stage 1", "Stage 2"]
    assert len(browser.texts(".edges path")) == len(browser.texts(".node")) - 1
    assert browser.texts(".node.hottest b")[0] in browser.texts(".rank")[0]
    assert browser.wait_for("td", "CoalescePartitions")
    browser.click(".node", "BroadcastHashJoin")
    browser.wait_for("aside dd", "Inner")
    browser.click("button", "Stages only")
    assert len(browser.wait_for(".node.stage")) == 3


def test_a_stage_shows_thousands_of_tasks_and_the_one_that_held_it_up(spark, site, browser):
    def slow_at_seven(batches):
        for batch in batches:
            time.sleep(1 if batch["id"][0].as_py() == 7 else 0)
            yield batch

    spark.range(0, 3000, 1, 3000).selectExpr("rand() AS r").selectExpr("max(r)").collect()
    browser.open(site, f"live/jobs/{site.jobs()[0]['id']}/stages/0")
    browser.wait_for(".pager", "3,000 in all")
    spark.range(0, 12, 1, 12).selectExpr("id", "rand() AS r").mapInArrow(slow_at_seven, "id long, r double").collect()
    browser.open(site, f"live/jobs/{site.jobs()[0]['id']}/stages/0")
    browser.wait_for(".note", "Skew")
    assert browser.texts(".timeline path.skewed")
    assert "7" in [row[0] for row in browser.texts("tr:has(.warning)")]


def test_sql_names_and_errors_stay_text(spark, site, browser):
    spark.conf.set("spark.app.name", MARKUP)
    spark.addTag(MARKUP)
    spark.sql(f"SELECT id AS `{MARKUP}` FROM range(3)").cache().collect()
    with pytest.raises(Exception, match="USER_RAISED"):
        spark.sql(f"SELECT raise_error(concat('{MARKUP}', id)) FROM range(1)").collect()
    job = f"live/jobs/{site.jobs()[0]['id']}"
    for page, selectors in {
        "live/jobs": ("td a", ".tag", ".failure", "header"),
        job: (".sql", ".error", ".node"),
        f"{job}/stages/0": (".error",),
        "live/storage": ("td code",),
        "live/settings": (".value",),
    }.items():
        browser.open(site, page)
        assert all(browser.wait_for(selector, MARKUP[:12]) for selector in selectors)
        assert browser.texts("main img") == []


def test_a_job_appears_while_it_runs_and_can_be_cancelled(spark, site, browser):
    browser.open(site, "live/executors")
    browser.wait_for("td", "driver")
    browser.click("nav a", "jobs")
    with endless_job(spark, site) as (_, action):
        browser.click("button.danger", "Cancel")
        browser.driver.switch_to.alert.accept()
        assert "OPERATION_CANCELED" in str(action.exception(60))
    browser.wait_for("td .badge", "cancelled")


def test_prometheus_reads_the_metrics(spark, site):
    def samples():
        families = prometheus.text_string_to_metric_families(site.request("/metrics")[1])
        return {(each.name, *each.labels.values()): each.value for family in families for each in family.samples}

    before = samples()
    spark.range(5000).repartition(3).collect()
    grown = {key: value - before[key] for key, value in samples().items()}
    assert grown["vonk_jobs_total", "succeeded"] == 1
    assert grown["vonk_input_rows_total", "driver"] == 5000
    assert grown["vonk_shuffle_write_bytes_total", "driver"] == 40_000


@pytest.mark.parametrize(
    ("method", "path", "body", "status"),
    [
        ("GET", "/api/runs/live/jobs/999999", None, 404),
        ("GET", "/api/runs/live/jobs/N", None, 404),
        ("GET", "/api/runs/live/jobs?page=-5&search=%25", None, 200),
        ("GET", "/../WebServer.class", None, 404),
        ("GET", "/api/runs/live/jobs/0/cancel", None, 404),
        ("POST", "/api/layout", "{", 400),
        ("POST", "/api/layout", '{"nodes": [{"inputs": [3]}]}', 400),
        ("POST", "/api/layout", json.dumps({"nodes": [{"inputs": []}] * 601}), 413),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_wrong_request_is_refused(site, method, path, body, status):
    assert site.request(path, method, body)[0] == status


@contextmanager
def other_web_site(folder):
    (folder / "index.html").write_text("<title>Another site</title>")

    def handler(*arguments):
        return http.server.SimpleHTTPRequestHandler(*arguments, directory=folder)

    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.05]).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()


def test_without_a_token_another_site_can_neither_read_nor_cancel(start_server, tmp_path, browser):
    spark = start_server("--ui-port", "0").session()
    site = Site(tmp_path / "server.log")
    browser.open(site)
    browser.wait_for("h2", "No jobs yet")
    with endless_job(spark, site) as (job, _), other_web_site(tmp_path) as other:
        cancel = f"/api/runs/live/jobs/{job}/cancel"
        browser.driver.get(other)
        outcomes = browser.driver.execute_async_script(
            """const [site, cancel, done] = arguments;
            Promise.allSettled([
              fetch(`${site}/api/runs/live/jobs`),
              fetch(site + cancel, { method: "POST", mode: "no-cors" }),
              fetch(site + cancel, { method: "POST", headers: { "Content-Type": "application/json" } }),
            ]).then((all) => done(all.map((each) => each.status)));""",
            site.address.rstrip("/"),
            cancel,
        )
        assert outcomes == ["rejected"] * 3
        browser.driver.get_log("browser")
        # A site that has pointed its own name at this machine, and a browser that tells no origin.
        assert site.request("/api/runs", Host=f"rebound.example:{site.port}")[0] == 403
        assert site.request(cancel, "POST", **{"Content-Type": "text/plain"})[0] == 415
        assert site.request(cancel, "POST", Origin=other.rstrip("/"))[0] == 403
        assert [each["id"] for each in site.jobs("state=RUNNING")] == [job]


@contextmanager
def started(folder, name, *arguments):
    environment = {key: value for key, value in os.environ.items() if key != TOKEN_VARIABLE}
    log = folder / f"{name}.log"
    with log.open("w") as output:
        process = subprocess.Popen(
            [VONK, *arguments], cwd=folder, env=environment, stdin=subprocess.PIPE, stdout=output, stderr=output
        )
    with process:
        try:
            yield process, Site(log)
        finally:
            process.terminate()


def test_the_history_has_a_finished_and_a_killed_run_and_no_secrets(tmp_path, browser):
    logs = tmp_path / "logs"
    options = ("--ui-port", "0", "--memory", "512m", "--conf", f"spark.eventLog.dir={logs}")
    (tmp_path / "report.py").write_text(
        """
import os, sys
from pyspark.sql import SparkSession
spark = SparkSession.builder.appName("report").config("shop.password", "hunter2-session").getOrCreate()
spark.sql("SELECT * FROM (SELECT string(id) AS password FROM range(9)) WHERE password = 'hunter2-sql'").collect()
try:
    spark.read.format("jdbc").load(url="jdbc:none://shop?password=hunter2-url", dbtable="t").show()
except Exception:
    print("address", os.environ["VONK_UI_URL"], os.environ["SPARK_REMOTE"], flush=True)
sys.stdin.read()
"""
    )
    secret = ("--conf", "fs.s3a.secret.key=hunter2-start", "--python", sys.executable)
    (tmp_path / "endless.sql").write_text(f"{JOIN}; {ENDLESS}")
    with (
        started(tmp_path, "report", "submit", *options, *secret, "report.py") as (report, report_site),
        started(tmp_path, "endless", "submit", *options, "endless.sql") as (endless, _),
    ):
        eventually(lambda: any("FROM range(0, 1000" in each.read_text() for each in logs.glob("*/latest.jsonl")))
        endless.kill()
        eventually(lambda: f";token={report_site.token}" in (tmp_path / "report.log").read_text())
        assert f"address {report_site.address} " in (tmp_path / "report.log").read_text()
        assert len(report_site.jobs()) == 2
        report.stdin.close()
        assert report.wait(60) == 0
    written = "".join(each.read_text() for each in logs.glob("*/*"))
    assert "(redacted)" in written and "hunter2" not in written and report_site.token not in written

    with started(tmp_path, "history", "history", "--port", "0", logs) as (_, history):
        assert history.request("/api/runs", Authorization="")[0] == 401
        browser.open(history)
        assert "finished" in browser.wait_for("tr", "report")[0]
        assert "crashed" in browser.wait_for("tr", "endless.sql")[0]
        browser.click("td a", "endless.sql")
        assert "interrupted" in browser.wait_for("tr", "sum(hash(id))")[0]
        assert browser.texts("button.danger") == []
        browser.click("td a", "AS segment")
        browser.click(".frame a", "Stage 1")
        browser.wait_for(".timeline")
