import { h } from "../dom.js";
import { bytes, count, duration, moment } from "../format.js";
import { badge, heading, meter, size, table, tiles } from "../parts/pieces.js";
import { amountColumns, taskCounts } from "../parts/work.js";

/** @import {Executor, Run, View} from "../types.js" */

/**
 * @param {Run} run
 * @returns {View}
 */
export function executorsPage(run) {
  const { executors, memory, time } = run.status;
  const present = executors.filter(({ info }) => !info.removed);
  // Where there are other executors, the driver runs no tasks.
  const workers = executors.length > 1 ? present.filter(({ info }) => info.id !== "driver") : present;
  return () => [
    heading("Executors"),
    tiles([
      [
        "Executors",
        count(workers.length),
        executors.length > present.length && `${executors.length - present.length} removed`,
      ],
      ["Cores", count(workers.reduce((sum, { info }) => sum + info.cores, 0))],
      ["Up for", duration(time - run.started), `since ${moment(run.started)}`],
      ["Driver's heap", bytes(memory.heap), [meter(memory.heap / memory.heapLimit), ` of ${bytes(memory.heapLimit)}`]],
      [
        "Held by operators and caches",
        bytes(memory.managed),
        [meter(memory.managed / memory.managedLimit), ` of ${bytes(memory.managedLimit)}`],
      ],
      ["The most that they held", bytes(memory.managedPeak)],
    ]),
    table(executors, [
      { title: "Executor", cell: ({ info }) => info.id },
      {
        title: "Host",
        kind: "wide",
        cell: ({ info }) => [info.host, info.reason && h("small.wraps", {}, info.reason)],
      },
      {
        title: "State",
        cell: ({ info }) => badge(info.removed ? "removed" : run.life === "RUNNING" ? "active" : "ended"),
      },
      { title: "Added", cell: ({ info }) => moment(info.added) },
      { title: "Cores", kind: "number", cell: ({ info }) => info.cores },
      { title: "Memory", kind: "number", cell: ({ info }) => size(info.memory) },
      { title: "Tasks", kind: "number", cell: ({ work }) => taskCounts(work) },
      { title: "Task time", kind: "number", cell: ({ work }) => duration(work.time) },
      ...amountColumns((/** @type {Executor} */ { work }) => work.amounts),
    ]),
  ];
}
