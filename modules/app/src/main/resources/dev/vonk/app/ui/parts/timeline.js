// Charts of a stage's tasks. Thousands of tasks are a few paths, not thousands of elements.

import { h } from "../dom.js";
import { duration } from "../format.js";
import { elapsed, stateOf } from "./pieces.js";
import { straggles } from "./work.js";

/** @import {Run, Stage, Task} from "../types.js" */

/** Of the drawing, which is stretched to its frame. */
const WIDTH = 1000;
const TICKS = 6;
const MOST_BARS = 60;

/**
 * Deals tasks out to as few rows as they fit in, which is one for each core that was busy.
 *
 * @param {Task[]} tasks
 * @param {Run} run
 */
function lanesOf(tasks, run) {
  /** @type {Task[][]} */
  const lanes = [];
  for (const task of tasks.toSorted((one, other) => one.started - other.started)) {
    const free = lanes.find((lane) => (lane[lane.length - 1].ended || run.status.time) <= task.started);
    if (free) {
      free.push(task);
    } else {
      lanes.push([task]);
    }
  }
  return lanes;
}

/**
 * Round moments along `span`.
 *
 * @param {number} span
 */
function ticks(span) {
  const power = 10 ** Math.floor(Math.log10(span / TICKS));
  const step = power * ([1, 2, 5].find((factor) => span / (power * factor) <= TICKS + 2) ?? 10);
  return Array.from({ length: Math.ceil((0.96 * span) / step) }, (_, index) => index * step);
}

/**
 * @param {Task[]} tasks
 * @param {Stage} stage
 * @param {Run} run
 */
export function timeline(tasks, stage, run) {
  const start = tasks.reduce((first, task) => Math.min(first, task.started), stage.started);
  const span = tasks.reduce(
    (most, task) => Math.max(most, task.started + elapsed(task, run) - start),
    Math.max(10, elapsed(stage, run)),
  );
  const executors = [...new Set(tasks.map((task) => task.executor))].sort((one, other) =>
    one.localeCompare(other, "en", { numeric: true }),
  );
  const groups = executors.map((executor) => ({
    executor,
    lanes: lanesOf(
      tasks.filter((task) => task.executor === executor),
      run,
    ),
  }));
  const laneHeight = Math.max(4, Math.min(26, 400 / groups.reduce((sum, group) => sum + group.lanes.length, 0)));
  const look = (/** @type {Task} */ task) =>
    task.state === "SUCCEEDED" && straggles(elapsed(task, run), stage) ? "skewed" : stateOf(task, run);
  const looks = new Set(tasks.map(look));

  /** @param {Task[][]} lanes */
  function chart(lanes) {
    /** @type {Record<string, string>} */
    const paths = Object.fromEntries(
      [...looks]
        .sort((one, other) => Number(other === "succeeded") - Number(one === "succeeded"))
        .map((name) => [name, ""]),
    );
    lanes.forEach((lane, row) => {
      for (const task of lane) {
        const full = (WIDTH * elapsed(task, run)) / span;
        // A gap tells one task from the next.
        const width = Math.max(look(task) === "succeeded" ? 0.25 : 2, full - Math.min(1, full / 4)).toFixed(2);
        paths[look(task)] +=
          `M${((WIDTH * (task.started - start)) / span).toFixed(2)} ${row + 0.12}h${width}v.76h-${width}z`;
      }
    });
    const onpointermove = (/** @type {PointerEvent & {currentTarget: HTMLElement}} */ event) => {
      const box = event.currentTarget.getBoundingClientRect();
      const time = start + (span * (event.clientX - box.left)) / box.width;
      const task = lanes[Math.floor((event.clientY - box.top) / laneHeight)]?.findLast((each) => each.started <= time);
      event.currentTarget.title = task
        ? `Task ${task.partition}: ${stateOf(task, run)}, ${duration(elapsed(task, run))}`
        : "";
    };
    return h(
      "div",
      { onpointermove },
      h(
        "svg",
        { viewBox: `0 0 ${WIDTH} ${lanes.length}`, preserveAspectRatio: "none", height: lanes.length * laneHeight },
        ticks(span).map((tick) =>
          h("line", { x1: (WIDTH * tick) / span, x2: (WIDTH * tick) / span, y2: lanes.length }),
        ),
        Object.entries(paths).map(([name, d]) => h(`path.${name}`, { d })),
      ),
    );
  }

  return h(
    "div.card.timeline",
    { role: "img", "aria-label": "When each task ran" },
    groups.map(({ executor, lanes }) => [h("small.clipped", {}, executor), chart(lanes)]),
    h("span"),
    h(
      "div.axis",
      {},
      ticks(span).map((tick) => h("small", { style: { left: `${(100 * tick) / span}%` } }, duration(tick))),
    ),
    h("span"),
    h(
      "div.legend",
      {},
      [...looks].sort().map((name) => h(`small.${name}`, {}, name === "skewed" ? "much slower than the median" : name)),
    ),
  );
}

/**
 * Sorted values as bars, from the least to the most. Even tasks make a block, and skew makes a spike.
 *
 * @param {number[]} sorted
 */
export function spread(sorted) {
  const bars = Math.min(MOST_BARS, sorted.length);
  const most = sorted[sorted.length - 1] || 1;
  const bar = (/** @type {number} */ index) => {
    const height = Math.max(0.04, sorted[Math.ceil(((index + 1) * sorted.length) / bars) - 1] / most);
    return `M${index} 1v-${height}h.8v${height}z`;
  };
  return h(
    "svg.spread",
    { viewBox: `0 0 ${bars} 1`, preserveAspectRatio: "none" },
    h("path", { d: Array.from({ length: bars }, (_, index) => bar(index)).join("") }),
  );
}
