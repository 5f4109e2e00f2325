import { ask } from "../api.js";
import { h } from "../dom.js";
import { bytes, compact, count, duration } from "../format.js";
import { badge, elapsed, heading, pager, size, stateOf, table } from "../parts/pieces.js";
import { spread, timeline } from "../parts/timeline.js";
import { amountColumns, skewFactor, straggles, workTiles } from "../parts/work.js";
import { choice, link } from "../route.js";

/** @import {Amounts, JobRow, Run, Stage, Task, View} from "../types.js" */

const PAGE_ROWS = 25;
const QUANTILES = { Least: 0, "25%": 0.25, Median: 0.5, "75%": 0.75, Most: 1 };

/** @type {{path: string, answer: {job: JobRow, stage: Stage, tasks: Task[]}} | undefined} */
let last;

/**
 * @param {Run} run
 * @param {string[]} steps
 * @returns {Promise<View>}
 */
export async function stagePage(run, steps) {
  const path = `runs/${run.id}/${steps.join("/")}`;
  // Thousands of tasks are not fetched again once they can no longer change.
  const known = `${run.started} ${path}`;
  if (last?.path !== known || last.answer.stage.state === "RUNNING") {
    last = { path: known, answer: await ask(path) };
  }
  const { job, stage, tasks } = last.answer;
  const done = tasks.filter((task) => task.state === "SUCCEEDED");
  const failure = tasks.find((task) => task.error);
  return () => [
    h(
      "div.title",
      {},
      h("h1", {}, h("a", { href: link("jobs", job.id) }, `Job ${job.id}`), ` › Stage ${stage.id}`),
      badge(stateOf(stage, run)),
      h("span.clipped.faint", {}, stage.name),
    ),
    h(
      "div",
      {},
      failure && h("pre.card.error", {}, `Task ${failure.partition} failed: ${failure.error}`),
      straggles(stage.longestTask, stage) && skewNote(done, stage, run),
    ),
    workTiles(elapsed(stage, run), [stage.work]),
    tasks.length > 0 && [
      heading(
        "Timeline",
        done.length < stage.work.succeeded &&
          h(
            "small",
            {},
            `Of ${count(stage.work.succeeded)} tasks, ${count(done.length)} are kept: the first, and later ones that failed or were the slowest so far.`,
          ),
      ),
      timeline(tasks, stage, run),
      h("div", {}, done.length > 1 && [heading("How even the tasks were"), summary(done, run)]),
      heading("Tasks"),
      taskTable(tasks, stage, run),
    ],
  ];
}

/**
 * Says whether the slowest task had more to do, or was just slower.
 *
 * @param {Task[]} done
 * @param {Stage} stage
 * @param {Run} run
 */
function skewNote(done, stage, run) {
  const rows = (/** @type {Task} */ task) => task.amounts.inputRows + task.amounts.shuffleReadRows;
  const slowest = done.find((task) => elapsed(task, run) === stage.longestTask);
  const median = quantile(sorted(done.map(rows)), 0.5);
  return h(
    "p.card.note",
    {},
    h("b", {}, "Skew. "),
    `${slowest ? `Task ${slowest.partition}` : "The slowest task"} ${slowest ? "took" : "has taken"} ${duration(stage.longestTask)}, ${skewFactor(stage)} the median.`,
    slowest && rows(slowest) > 0 && ` It read ${compact(rows(slowest))} rows, and the median task ${compact(median)}.`,
  );
}

/** @param {number[]} values */
const sorted = (values) => values.sort((one, other) => one - other);

/**
 * @param {number[]} values sorted
 * @param {number} share
 */
const quantile = (values, share) => values[Math.floor(share * (values.length - 1))];

/**
 * @param {Task[]} done
 * @param {Run} run
 */
function summary(done, run) {
  /** @type {[string, (task: Task) => number, (amount: number) => string][]} */
  const measures = [
    ["Duration", (task) => elapsed(task, run), duration],
    ["Input rows", (task) => task.amounts.inputRows, compact],
    ["Input from files", (task) => task.amounts.inputBytes, bytes],
    ["Shuffle read rows", (task) => task.amounts.shuffleReadRows, compact],
    ["Shuffle read", (task) => task.amounts.shuffleReadBytes, bytes],
    ["Shuffle write", (task) => task.amounts.shuffleWriteBytes, bytes],
    ["Spill", (task) => task.amounts.spilledBytes, bytes],
    ["Peak memory", (task) => task.amounts.peakMemory, bytes],
  ];
  const rows = measures
    .map(([title, of, format]) => ({ title, format, values: sorted(done.map(of)) }))
    .filter(({ values }) => quantile(values, 1) > 0);
  return table(rows, [
    { title: "For each task", cell: ({ title }) => title },
    { title: "From least to most", kind: "wide", cell: ({ values }) => spread(values) },
    ...Object.entries(QUANTILES).map(([title, share]) => ({
      title,
      kind: /** @type {const} */ ("number"),
      cell: (/** @type {typeof rows[number]} */ { values, format }) => format(quantile(values, share)),
    })),
  ]);
}

/**
 * Unless the user sorts them, tasks that failed or still run come first.
 *
 * @param {Task[]} tasks
 * @param {Stage} stage
 * @param {Run} run
 */
function taskTable(tasks, stage, run) {
  const sort = choice("sort");
  const weight = (/** @type {Task} */ task) => {
    if (sort === "duration") {
      return elapsed(task, run);
    }
    return (
      task.amounts[/** @type {keyof Amounts} */ (sort)] ?? Number(task.state === "FAILED" || task.state === "RUNNING")
    );
  };
  const rows = tasks.toSorted((one, other) => weight(other) - weight(one) || one.partition - other.partition);
  const pages = Math.ceil(rows.length / PAGE_ROWS);
  const page = Math.min(pages, Math.max(1, Number.parseInt(choice("page"), 10) || 1));
  return [
    table(rows.slice((page - 1) * PAGE_ROWS, page * PAGE_ROWS), [
      { title: "Task", kind: "number", cell: (task) => task.partition },
      { title: "Attempt", kind: "number", cell: (task) => task.attempt + 1, wanted: (task) => task.attempt },
      { title: "Executor", cell: (task) => task.executor },
      {
        title: "State",
        kind: "wide",
        cell: (task) =>
          h("span.row", {}, badge(stateOf(task, run)), h("small.clipped.failure", { title: task.error }, task.error)),
      },
      { title: "Started after", kind: "number", cell: (task) => duration(Math.max(0, task.started - stage.started)) },
      {
        title: "Duration",
        kind: "number",
        sort: "duration",
        cell: (task) =>
          h(straggles(elapsed(task, run), stage) ? "span.warning" : "span", {}, duration(elapsed(task, run))),
      },
      ...amountColumns((/** @type {Task} */ task) => task.amounts, true),
      { title: "Peak memory", kind: "number", sort: "peakMemory", cell: (task) => size(task.amounts.peakMemory) },
    ]),
    pager({ page, pages, total: rows.length }),
  ];
}
