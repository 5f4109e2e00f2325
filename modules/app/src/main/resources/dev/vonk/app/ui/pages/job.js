import { ask } from "../api.js";
import { h } from "../dom.js";
import { count, moment } from "../format.js";
import { cancelButton } from "../parts/cancel.js";
import { dagView } from "../parts/dag.js";
import { MOST_NODES } from "../parts/graph.js";
import {
  badge,
  elapsed,
  empty,
  heading,
  jobName,
  keyValueTable,
  segments,
  stateOf,
  table,
  tags,
} from "../parts/pieces.js";
import { planView } from "../parts/plan.js";
import { stageColumns, workTiles } from "../parts/work.js";
import { choice, link } from "../route.js";

/** @import {Job, Run, Stage, View} from "../types.js" */

/**
 * @param {Run} run
 * @param {string[]} steps
 * @returns {Promise<View>}
 */
export async function jobPage(run, steps) {
  /** @type {Job} */
  const job = await ask(`runs/${run.id}/${steps.join("/")}`);
  const graph = job.stages.length ? await graphSection(job, run) : () => null;
  return () => [
    h(
      "div.title",
      {},
      h("h1", {}, `Job ${job.id}`),
      badge(stateOf(job, run)),
      h("span.clipped.faint", {}, tags(job), jobName(job)),
      h("span.faint", {}, moment(job.started)),
      cancelButton(job, run),
    ),
    h("div", {}, job.error && h("pre.card.error", {}, job.error), job.sql && h("pre.card.sql", {}, job.sql)),
    job.stages.length > 0 && [
      workTiles(
        elapsed(job, run),
        job.stages.map((stage) => stage.work),
      ),
      graph(),
      job.decisions.length > 0 && decisions(job),
      heading("Stages"),
      table(
        job.stages.map((stage) => ({ job: job.id, stage })),
        [...stageColumns(run, false), { title: "When", cell: ({ stage }) => span(stage, job, run) }],
      ),
    ],
    Object.keys(job.settings).length > 0 &&
      h("details", {}, h("summary", {}, "Settings of this job's session"), keyValueTable(job.settings)),
  ];
}

/**
 * @param {Job} job
 * @param {Run} run
 * @returns {Promise<View>}
 */
async function graphSection(job, run) {
  const fits = (/** @type {unknown[]} */ nodes) => nodes.length > 0 && nodes.length <= MOST_NODES;
  const views = {
    ...(fits(job.operators) && { operators: job.query ? "Operators" : "RDDs" }),
    stages: "Stages only",
    ...(fits(job.planned) && { planned: "As first planned" }),
  };
  const view = Object.hasOwn(views, choice("view")) ? choice("view") : Object.keys(views)[0];
  const drawing = await (view === "stages"
    ? dagView(job, run)
    : planView(job, view === "planned" ? job.planned : job.operators, run)
  ).catch((failure) => () => empty("The graph cannot be drawn", h("p", {}, failure.message)));
  return () => [
    heading(
      job.query ? "Plan" : "DAG",
      job.operators.length > MOST_NODES &&
        h("small", {}, `Past ${count(MOST_NODES)} operators, only stages are drawn.`),
      segments("view", views, view),
    ),
    h("div", {}, drawing()),
  ];
}

/** @param {Job} job */
function decisions(job) {
  /** @type {Map<string, {technique: string, detail: string, stages: number[]}>} */
  const alike = new Map();
  for (const { stage, technique, detail } of job.decisions) {
    const stages = [...(alike.get(technique + detail)?.stages ?? []), stage].sort((one, other) => one - other);
    alike.set(technique + detail, { technique, detail, stages });
  }
  const stageLink = (/** @type {number} */ stage) => [
    h("a", { href: link("jobs", job.id, "stages", stage) }, stage),
    " ",
  ];
  return [
    heading("What adaptive execution changed"),
    table(
      [...alike.values()],
      [
        { title: "Technique", cell: ({ technique }) => h("span.mark.adapted", {}, technique) },
        { title: "Change", kind: "wide", cell: ({ detail }) => h("span.wraps", {}, detail) },
        { title: "After stage", cell: ({ stages }) => h("span.wraps.links", {}, stages.map(stageLink)) },
      ],
    ),
  ];
}

/**
 * Where a stage lies within its job.
 *
 * @param {Stage} stage
 * @param {Job} job
 * @param {Run} run
 */
function span(stage, job, run) {
  const part = (/** @type {number} */ time) => `${(100 * time) / Math.max(1, elapsed(job, run))}%`;
  return h(
    `span.meter.when.${stateOf(stage, run)}`,
    {},
    h("span", { style: { marginLeft: part(stage.started - job.started), width: part(elapsed(stage, run)) } }),
  );
}
