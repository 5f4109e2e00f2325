// A job's stages as a graph, each a single box.

import { h } from "../dom.js";
import { bytes, duration, plural } from "../format.js";
import { link } from "../route.js";
import { at, graph, layOut, MOST_NODES } from "./graph.js";
import { elapsed, stateOf } from "./pieces.js";
import { skewFactor, straggles } from "./work.js";

/** @import {Job, Run, Stage, View} from "../types.js" */

/**
 * @param {Job} job
 * @param {Run} run
 * @returns {Promise<View>}
 */
export async function dagView(job, run) {
  const stages = job.stages.slice(-MOST_NODES);
  const places = new Map(stages.map((stage, place) => [stage.id, place]));
  const layout = await layOut(
    stages.map((stage) => ({
      width: 260,
      height: 62,
      group: -1,
      inputs: stage.inputs.flatMap((input) => places.get(input) ?? []),
    })),
  );
  const longest = stages.reduce((one, other) => (elapsed(other, run) > elapsed(one, run) ? other : one));

  /**
   * @param {Stage} stage
   * @param {number} place
   */
  function node(stage, place) {
    const written = stage.work.amounts.shuffleWriteBytes;
    return h(
      `a.node.stage.${stateOf(stage, run)}`,
      {
        href: link("jobs", job.id, "stages", stage.id),
        style: at(layout.nodes[place]),
        title: stage.name,
        draggable: "false",
      },
      h("b", {}, `Stage ${stage.id}`, stage.state !== "SUCCEEDED" && h("span.mark", {}, stateOf(stage, run))),
      h("small.clipped", {}, stage.name),
      h(
        "span.figures",
        {},
        h("span", {}, plural(stage.work.succeeded, "task")),
        written > 0 && h("span", {}, `writes ${bytes(written)}`),
        h("span", {}, duration(elapsed(stage, run))),
      ),
      h("span.share", { style: { width: `${(100 * stage.finishedParts) / Math.max(1, stage.parts)}%` } }),
      straggles(stage.longestTask, stage) && h("span.flag.skewed", {}, `skew ${skewFactor(stage)}`),
    );
  }

  return () =>
    h("div.card", {}, graph("stages", layout, stages.map(node), { focus: layout.nodes[stages.indexOf(longest)] }));
}
