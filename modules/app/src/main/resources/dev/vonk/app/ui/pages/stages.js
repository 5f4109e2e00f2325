import { ask } from "../api.js";
import { h } from "../dom.js";
import { empty, heading, pager, table } from "../parts/pieces.js";
import { stageColumns } from "../parts/work.js";
import { link, route } from "../route.js";

/** @import {Page, Run, Stage, View} from "../types.js" */

/**
 * @param {Run} run
 * @returns {Promise<View>}
 */
export async function stagesPage(run) {
  /** @type {Page<{job: number, stage: Stage}>} */
  const page = await ask(`runs/${run.id}/stages?${route().choices}`);
  if (!page.total) {
    return () => empty("No stages yet", h("p", {}, "A job is cut into stages wherever its rows are shuffled."));
  }
  return () => [
    heading("Stages"),
    table(page.rows, [
      { title: "Job", kind: "number", cell: ({ job }) => h("a", { href: link("jobs", job) }, job) },
      ...stageColumns(run, true),
    ]),
    pager(page),
  ];
}
