// How the work of tasks is shown, whether it is that of a job, a stage or an executor.

import { h } from "../dom.js";
import { bytes, compact, count, duration, plural } from "../format.js";
import { link } from "../route.js";
import { badge, elapsed, meter, none, size, stateOf, tiles } from "./pieces.js";

/** @import {Amounts, Run, Stage, Work} from "../types.js" */
/** @import {Column} from "./pieces.js" */

const SKEW_FACTOR = 3;
/** A difference of less than this is noise. */
const SKEW_MICROSECONDS = 100_000;

/**
 * @template T
 * @param {(row: T) => Amounts} of
 * @param {boolean} sortable
 * @returns {Column<T>[]}
 */
export function amountColumns(of, sortable = false) {
  /** @type {[string, keyof Amounts, (amount: number) => string][]} */
  const amounts = [
    ["Input rows", "inputRows", compact],
    ["Shuffle read", "shuffleReadBytes", bytes],
    ["Shuffle write", "shuffleWriteBytes", bytes],
    ["Spill", "spilledBytes", bytes],
  ];
  return amounts.map(([title, key, format]) => ({
    title,
    kind: "number",
    sort: sortable ? key : undefined,
    cell: (row) =>
      of(row)[key] ? h(key === "spilledBytes" ? "span.warning" : "span", {}, format(of(row)[key])) : none(),
  }));
}

/** @param {Work} work */
export function taskCounts({ succeeded, running, failed }) {
  return [
    count(succeeded),
    running > 0 && h("small", {}, ` + ${running} running`),
    failed > 0 && h("small.failure", {}, ` + ${count(failed)} failed`),
  ];
}

/**
 * @param {number} took
 * @param {Work[]} parts
 */
export function workTiles(took, parts) {
  const sum = (/** @type {(work: Work) => number} */ of) => parts.reduce((total, work) => total + of(work), 0);
  const total = (/** @type {keyof Amounts} */ key) => sum((work) => work.amounts[key]);
  const rows = (/** @type {keyof Amounts} */ key) => total(key) > 0 && plural(total(key), "row");
  const [running, failed] = [sum((work) => work.running), sum((work) => work.failed)];
  const peak = Math.max(0, ...parts.map((work) => work.amounts.peakMemory));
  return tiles([
    ["Duration", duration(took), sum((work) => work.time) > 0 && `${duration(sum((work) => work.time))} in tasks`],
    [
      "Tasks done",
      count(sum((work) => work.succeeded)),
      [running && `${running} running`, failed && `${count(failed)} failed`].filter(Boolean).join(", "),
    ],
    [
      "Input",
      rows("inputRows") || size(total("inputBytes")),
      total("inputBytes") > 0 && `${bytes(total("inputBytes"))} from files`,
    ],
    ["Shuffle read", size(total("shuffleReadBytes")), rows("shuffleReadRows")],
    ["Shuffle write", size(total("shuffleWriteBytes")), rows("shuffleWriteRows")],
    [
      "Spill",
      total("spilledBytes") ? h("span.warning", {}, bytes(total("spilledBytes"))) : none(),
      peak > 0 && `${bytes(peak)} peak memory`,
    ],
  ]);
}

/**
 * Whether a task that took so long held its stage up.
 *
 * @param {number} took
 * @param {Stage} stage
 */
export function straggles(took, { medianTask, work }) {
  return work.succeeded > 1 && took >= SKEW_FACTOR * medianTask && took - medianTask >= SKEW_MICROSECONDS;
}

/** @param {Stage} stage */
export function skewFactor({ longestTask, medianTask }) {
  const factor = longestTask / Math.max(1, medianTask);
  return `${factor < 10 ? factor.toFixed(1) : count(Math.round(factor))}×`;
}

/** @param {Stage} stage */
function skew(stage) {
  const title = `The longest task took ${duration(stage.longestTask)}, and the median one ${duration(stage.medianTask)}.`;
  return stage.work.succeeded > 1 && stage.longestTask >= SKEW_MICROSECONDS
    ? h(straggles(stage.longestTask, stage) ? "span.badge.skewed" : "span.faint", { title }, skewFactor(stage))
    : none();
}

/**
 * @param {Run} run
 * @param {boolean} sortable
 * @returns {Column<{job: number, stage: Stage}>[]}
 */
export function stageColumns(run, sortable) {
  return [
    { title: "Stage", kind: "number", cell: ({ stage }) => stage.id },
    {
      title: "Does",
      kind: "wide",
      cell: ({ job, stage }) =>
        h(
          "a.clipped",
          { href: link("jobs", job, "stages", stage.id), title: stage.name },
          stage.name || `Stage ${stage.id}`,
        ),
    },
    {
      title: "State",
      cell: ({ stage }) =>
        stateOf(stage, run) === "running"
          ? meter(stage.finishedParts / Math.max(1, stage.parts))
          : badge(stateOf(stage, run)),
    },
    { title: "Tasks", kind: "number", cell: ({ stage }) => taskCounts(stage.work) },
    { title: "Skew", kind: "number", cell: ({ stage }) => skew(stage) },
    ...amountColumns((/** @type {{stage: Stage}} */ { stage }) => stage.work.amounts),
    {
      title: "Duration",
      kind: "number",
      sort: sortable ? "duration" : undefined,
      cell: ({ stage }) => duration(elapsed(stage, run)),
    },
  ];
}
