// Loads the page that the address names, draws it in its frame, and does so again each second.

import { ask, hasToken, Refusal, setToken, shareToken } from "./api.js";
import { h, patch, reload } from "./dom.js";
import { executorsPage } from "./pages/executors.js";
import { jobPage } from "./pages/job.js";
import { jobsPage } from "./pages/jobs.js";
import { runsPage } from "./pages/runs.js";
import { settingsPage } from "./pages/settings.js";
import { stagePage } from "./pages/stage.js";
import { stagesPage } from "./pages/stages.js";
import { storagePage } from "./pages/storage.js";
import { badge, empty, runName } from "./parts/pieces.js";
import { link, route } from "./route.js";

/** @import {Run, RunList, View} from "./types.js" */

const PERIOD_MILLISECONDS = 1000;
const LIVE = "live";
/** @type {Record<string, (run: Run, steps: string[]) => View | Promise<View>>} */
const PAGES = {
  jobs: jobsPage,
  stages: stagesPage,
  storage: storagePage,
  executors: executorsPage,
  settings: settingsPage,
};

/** @type {{path: string, run?: Run, view: View}} */
let shown = { path: "", view: () => null };
let unreachable = false;
let newestLoad = 0;
let timer = 0;

/** @returns {Promise<{run?: Run, view: View}>} */
async function load() {
  if (!route().run) {
    /** @type {RunList} */
    const list = await ask("runs");
    if (list.folder !== undefined) {
      return { view: runsPage(list) };
    }
    history.replaceState(null, "", `#/${LIVE}/jobs`);
  }
  /** @type {Run} */
  const run = await ask(`runs/${route().run}`);
  const { steps } = route();
  const page = steps.length > 2 ? stagePage : steps.length === 2 ? jobPage : PAGES[tab()];
  return { run, view: await page(run, steps) };
}

function tab() {
  const { steps } = route();
  const first = steps[2] ?? steps[0];
  return Object.hasOwn(PAGES, first) ? first : "jobs";
}

async function refresh() {
  const mine = ++newestLoad;
  clearTimeout(timer);
  const given = /^#token=(.+)/.exec(location.hash);
  if (given) {
    setToken(given[1]);
    history.replaceState(null, "", "#/");
  }
  const loaded = await load().catch((/** @type {Error} */ failure) => {
    if (failure instanceof Refusal) {
      return { run: undefined, view: failure.status === 401 ? signIn : () => refused(failure) };
    }
    console.error(failure);
    return null;
  });
  if (mine !== newestLoad) {
    return;
  }
  unreachable = !loaded;
  if (loaded) {
    const { path } = route();
    if (path !== shown.path) {
      document.querySelector("main")?.replaceChildren();
      scrollTo(0, 0);
    }
    shown = { ...loaded, path };
  }
  draw();
  if (!document.hidden && (!shown.run || shown.run.life === "RUNNING")) {
    timer = setTimeout(refresh, shown.run ? PERIOD_MILLISECONDS : 3 * PERIOD_MILLISECONDS);
  }
}

function draw() {
  const { run } = shown;
  document.title = run ? `${runName(run)} · Vonk` : "Vonk";
  const tabs = Object.keys(PAGES).map((name) =>
    h("a", { href: link(name), "aria-current": name === tab() && "page" }, name),
  );
  patch(
    /** @type {Element} */ (document.getElementById("app")),
    h(
      "div",
      {},
      h(
        "header",
        {},
        h("a.brand", { href: "#/" }, h("img", { src: "spark.svg", alt: "" }), "Vonk"),
        run && h("nav", {}, tabs),
        run &&
          h(
            "div.run",
            {},
            run.id !== LIVE && h("a", { href: "#/" }, "All runs"),
            h("span.clipped", {}, runName(run)),
            badge(unreachable ? "unreachable" : run.life.toLowerCase()),
          ),
      ),
      h("div.banner", { role: "status" }, notice(run)),
      h("main", {}, shown.view()),
    ),
  );
}

/** @param {Run | undefined} run */
function notice(run) {
  if (unreachable) {
    return ["The server does not answer. If its run has ended, ", h("code", {}, "vonk history"), " shows it."];
  }
  return (
    run?.life === "CRASHED" && "This run's process was killed or crashed. These pages show what it had logged by then."
  );
}

function signIn() {
  const onsubmit = (/** @type {SubmitEvent} */ event) => {
    event.preventDefault();
    const typed = String(new FormData(/** @type {HTMLFormElement} */ (event.target)).get("token"));
    setToken(typed.replace(/.*token=/, "").trim());
    reload();
  };
  return empty(
    hasToken() ? "That token is not this server's" : "This server needs its token",
    h(
      "p",
      {},
      "It printed one when it started, or was given one in ",
      h("code", {}, "SPARK_CONNECT_AUTHENTICATE_TOKEN"),
      ".",
    ),
    h(
      "form",
      { onsubmit },
      h("input", {
        type: "password",
        name: "token",
        "aria-label": "Token",
        placeholder: "Token",
        required: true,
        pattern: "[ -~]+",
      }),
      h("button", {}, "Open"),
    ),
  );
}

/** @param {Refusal} refusal */
function refused(refusal) {
  return empty(refusal.message, h("a", { href: "#/" }, "Back to the start"));
}

addEventListener("hashchange", refresh);
addEventListener("reload", refresh);
addEventListener("redraw", draw);
document.addEventListener("visibilitychange", refresh);
shareToken(refresh);
refresh();
