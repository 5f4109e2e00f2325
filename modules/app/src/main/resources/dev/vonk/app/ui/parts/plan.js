// A job's operators as a graph with a frame around each stage, and beside it the details of one of them.

import { h } from "../dom.js";
import { duration, measured, percent, plural, shortPaths } from "../format.js";
import { choice, choose, link } from "../route.js";
import { at, graph, layOut, showBox } from "./graph.js";
import { elapsed, meter, stateOf } from "./pieces.js";
import { skewFactor, straggles } from "./work.js";

/** @import {Job, Layout, Operator, Run, View} from "../types.js" */

const WIDTH = 216;
const HEIGHT = { measured: 62, plain: 46 };
const SLOWEST_LISTED = 5;
/** The metrics that head the list, the first last. */
const FIRST = ["time", "rows"];

/**
 * @param {Operator} operator
 * @param {string} name
 */
const metric = (operator, name) => operator.metrics.find((each) => each.name === name)?.value ?? 0;

/** @param {Operator} operator */
const timeOf = (operator) => (metric(operator, "time") + metric(operator, "build time")) / 1000;

/**
 * Some operators take what they are given, and count nothing themselves.
 *
 * @param {Operator} operator
 * @param {Operator[]} all
 * @returns {number}
 */
function rows(operator, all) {
  return /^(.*Exchange|Union|WriteFiles)$/.test(operator.name)
    ? operator.inputs.reduce((sum, input) => sum + rows(all[input], all), 0)
    : metric(operator, "rows");
}

/**
 * @param {Job} job
 * @param {Operator[]} operators as they ran, or as they were planned
 * @param {Run} run
 * @returns {Promise<View>}
 */
export async function planView(job, operators, run) {
  const hasMetrics = job.query && operators === job.operators;
  const layout = await layOut(
    operators.map(({ stage, inputs }) => ({
      width: WIDTH,
      height: hasMetrics ? HEIGHT.measured : HEIGHT.plain,
      group: stage,
      inputs,
    })),
  );
  const slowest = operators.filter(timeOf).sort((one, other) => timeOf(other) - timeOf(one));
  const total = slowest.reduce((sum, operator) => sum + timeOf(operator), 0);
  const share = (/** @type {Operator} */ operator) => timeOf(operator) / (total || 1);
  const rowsOf = (/** @type {Operator} */ operator) => rows(operator, operators);
  const unfinished = operators.find((operator) =>
    job.stages.some((stage) => stage.id === operator.stage && stage.state !== "SUCCEEDED"),
  );
  const selected =
    operators[Number(choice("operator") || -1)] ?? unfinished ?? slowest[0] ?? operators[operators.length - 1];

  /** @param {Operator} operator */
  function node(operator) {
    const hottest = operator === slowest[0];
    const figures =
      timeOf(operator) || rowsOf(operator)
        ? [
            h("span", {}, plural(rowsOf(operator), "row")),
            metric(operator, "spilled") > 0 && h("span.warning", {}, "spilled"),
            timeOf(operator) > 0 && h("span", {}, duration(timeOf(operator))),
          ]
        : h("span.faint", {}, "–");
    return h(
      `button.node.${hottest ? "hottest" : ""}`,
      {
        style: at(layout.nodes[operator.id]),
        "aria-pressed": String(operator === selected),
        onclick: () => choose({ operator: operator.id }),
      },
      h("b.clipped", {}, operator.name),
      h("small.clipped", {}, gist(operator)),
      hasMetrics && h("span.figures", {}, figures),
      h("span.share", { style: { width: `${100 * share(operator)}%` } }),
      hottest && h("span.flag", {}, `hottest · ${percent(share(operator))}`),
      operator.details.includes("Storage: persisted") && h("span.flag.persisted", {}, "persisted"),
    );
  }

  /** @param {Operator} operator */
  function ranked(operator) {
    const onclick = () => {
      showBox(layout.nodes[operator.id]);
      choose({ operator: operator.id });
    };
    return h(
      "button.plain.rank",
      { onclick },
      h("span.clipped", {}, operator.name, h("small", {}, ` stage ${operator.stage}`)),
      meter(share(operator), operator === slowest[0] ? "hot" : "running"),
      h("span", {}, duration(timeOf(operator))),
    );
  }

  return () =>
    h(
      "div.card.plan",
      {},
      graph(hasMetrics ? "ran" : "planned", layout, [frames(layout, job, run), operators.map(node)], {
        focus: layout.nodes[selected.id],
        thickness: (from) => 1.25 + Math.max(0, Math.log10(1 + rowsOf(operators[from])) - 3) / 2,
      }),
      h(
        "aside",
        {},
        slowest.length > 1 &&
          h("section", {}, h("h3", {}, "Where the time went"), slowest.slice(0, SLOWEST_LISTED).map(ranked)),
        details(selected),
      ),
    );
}

/**
 * The one line that tells an operator from others of its kind.
 *
 * @param {Operator} operator
 */
function gist({ subject, details }) {
  const lines = details
    .filter((line) => !line.endsWith(": []"))
    .map(split)
    .slice(1);
  const find = (/** @type {string} */ label) => lines.find(([each]) => each === label)?.[1];
  const text = find("Join type")
    ? [find("Join type"), find("Left keys")].filter(Boolean).join(" on ")
    : (lines[0]?.[1] ?? "");
  return subject
    ? shortPaths(subject)
    : `${lines[0]?.[0] === "Limit" ? "limit " : ""}${text.replace(/#\d+|[[\]]/g, "")}`;
}

/** @param {string} line such as `Keys: [a, b]` */
function split(line) {
  const colon = line.indexOf(": ");
  return [line.slice(0, Math.max(0, colon)), line.slice(colon < 0 ? 0 : colon + 2)];
}

/**
 * @param {Layout} layout
 * @param {Job} job
 * @param {Run} run
 */
function frames(layout, job, run) {
  return job.stages
    .filter((stage) => layout.groups[stage.id])
    .map((stage) =>
      h(
        `div.frame.${stateOf(stage, run)}`,
        { style: at(layout.groups[stage.id]) },
        h(
          "div.caption",
          {},
          h("a", { href: link("jobs", job.id, "stages", stage.id) }, `Stage ${stage.id}`),
          h("span", {}, duration(elapsed(stage, run))),
          stage.state !== "SUCCEEDED" && h("span.mark", {}, stateOf(stage, run)),
          straggles(stage.longestTask, stage) && h("span.mark.skewed", {}, `skew ${skewFactor(stage)}`),
          job.decisions.some((decision) => decision.stage === stage.id) && h("span.mark.adapted", {}, "adapted"),
        ),
      ),
    );
}

/** @param {Operator} operator */
function details(operator) {
  return h(
    "section.details",
    {},
    h("h3", {}, operator.name),
    operator.subject && h("code", {}, operator.subject),
    h(
      "dl.metrics",
      {},
      operator.metrics
        .toSorted((one, other) => FIRST.indexOf(other.name) - FIRST.indexOf(one.name))
        .map((each) => [h("dt", {}, each.name), h("dd", {}, measured(each))]),
    ),
    h(
      "dl",
      {},
      operator.details.map(split).map(([label, text]) => [h("dt", {}, label), h("dd", {}, h("code", {}, text))]),
    ),
  );
}
