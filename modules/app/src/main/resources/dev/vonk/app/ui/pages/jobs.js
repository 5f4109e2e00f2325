import { ask } from "../api.js";
import { h } from "../dom.js";
import { count, duration, moment } from "../format.js";
import { cancelButton } from "../parts/cancel.js";
import {
  badge,
  elapsed,
  empty,
  heading,
  jobName,
  meter,
  none,
  pager,
  searchBox,
  segments,
  stateOf,
  table,
  tags,
} from "../parts/pieces.js";
import { amountColumns, taskCounts } from "../parts/work.js";
import { link, route } from "../route.js";

/** @import {JobRow, Page, Run, State, View} from "../types.js" */

/**
 * @param {Run} run
 * @returns {Promise<View>}
 */
export async function jobsPage(run) {
  /** @type {Page<JobRow>} */
  const page = await ask(`runs/${run.id}/jobs?${route().choices}`);
  if (!page.kept) {
    return () =>
      empty(
        "No jobs yet",
        h(
          "p",
          {},
          "Each query and each action on an RDD appears here as it starts. Try ",
          h("code", {}, "spark.range(10**9).count()"),
          ".",
        ),
      );
  }
  const all = Object.values(run.status.jobs).reduce((sum, jobs) => sum + jobs, 0);
  const counted = (/** @type {string} */ label, /** @type {State} */ state) =>
    `${label} ${count(run.status.jobs[state] ?? 0)}`;
  const states = {
    "": `All ${count(all)}`,
    RUNNING: counted(run.life === "RUNNING" ? "Running" : "Interrupted", "RUNNING"),
    SUCCEEDED: counted("Succeeded", "SUCCEEDED"),
    FAILED: counted("Failed", "FAILED"),
    CANCELLED: counted("Cancelled", "CANCELLED"),
  };
  return () => [
    heading("Jobs", segments("state", states), searchBox("Search SQL, tables and tags")),
    page.total ? jobTable(page.rows, run) : empty("No job matches"),
    pager(page),
    all > page.kept && h("p.faint", {}, `Only the latest ${count(page.kept)} jobs are kept.`),
  ];
}

/**
 * @param {JobRow[]} jobs
 * @param {Run} run
 */
function jobTable(jobs, run) {
  return table(jobs, [
    { title: "Job", kind: "number", cell: (job) => job.id },
    { title: "Description", kind: "wide", cell: description },
    {
      title: "State",
      cell: (job) =>
        stateOf(job, run) === "running"
          ? h("span.row", {}, meter(job.progress), cancelButton(job, run))
          : badge(stateOf(job, run)),
    },
    { title: "Started", cell: (job) => moment(job.started) },
    {
      title: "Duration",
      kind: "number",
      sort: "duration",
      cell: (job) => (job.stages || !job.ended ? duration(elapsed(job, run)) : none()),
    },
    { title: "Stages", kind: "number", cell: (job) => job.stages },
    { title: "Tasks", kind: "number", cell: (job) => taskCounts(job.work) },
    ...amountColumns((/** @type {JobRow} */ job) => job.work.amounts),
  ]);
}

/** @param {JobRow} job */
function description(job) {
  return [
    h(
      "a.clipped",
      { href: link("jobs", job.id), title: job.sql || jobName(job) },
      job.sql ? h("code", {}, job.sql) : jobName(job) || `Job ${job.id}`,
    ),
    h("small.clipped", {}, tags(job), job.error ? h("span.failure", {}, job.error) : job.sql && jobName(job)),
  ];
}
