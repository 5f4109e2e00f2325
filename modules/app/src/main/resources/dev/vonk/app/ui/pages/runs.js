import { h } from "../dom.js";
import { count, duration, moment } from "../format.js";
import { badge, empty, heading, none, runName, table } from "../parts/pieces.js";

/** @import {Run, RunList, View} from "../types.js" */
/** @import {Child} from "../dom.js" */
/** @typedef {RunList["runs"][number]} Row */

/** @param {(run: Run) => Child} cell */
const ifReadable = (cell) => (/** @type {Row} */ row) => ("error" in row ? none() : cell(row));

/**
 * @param {RunList} list
 * @returns {View}
 */
export function runsPage({ folder, runs }) {
  if (!runs.length) {
    return () =>
      empty("No runs yet", h("p", {}, "A run writes its log to ", h("code", {}, folder), " from its first job on."));
  }
  return () => [
    heading("Runs", h("code.faint", {}, folder)),
    table(runs, [
      {
        title: "Application",
        kind: "wide",
        cell: (row) =>
          "error" in row
            ? [row.id, h("small.failure.wraps", {}, row.error)]
            : h("a.clipped", { href: `#/${row.id}/jobs` }, runName(row)),
      },
      { title: "Command", cell: ifReadable((run) => h("code", {}, run.command)) },
      { title: "State", cell: (row) => badge("error" in row ? "unreadable" : row.life.toLowerCase()) },
      { title: "Started", cell: ifReadable((run) => moment(run.started)) },
      { title: "Duration", kind: "number", cell: ifReadable((run) => duration(run.status.time - run.started)) },
      {
        title: "Jobs",
        kind: "number",
        cell: ifReadable((run) => count(Object.values(run.status.jobs).reduce((sum, jobs) => sum + jobs, 0))),
      },
      {
        title: "Failed",
        kind: "number",
        cell: ifReadable(({ status }) =>
          status.jobs.FAILED ? h("span.failure", {}, count(status.jobs.FAILED)) : none(),
        ),
      },
    ]),
  ];
}
