import { ask } from "../api.js";
import { h, reload } from "../dom.js";

/** @import {JobHead, Run} from "../types.js" */

/**
 * Only a run's own server can cancel its jobs.
 *
 * @param {JobHead} job
 * @param {Run} run
 */
export function cancelButton(job, run) {
  const onclick = async () => {
    if (confirm(`Cancel job ${job.id}?`)) {
      await ask(`runs/${run.id}/jobs/${job.id}/cancel`, {}).catch((failure) => alert(failure.message));
      reload();
    }
  };
  return job.state === "RUNNING" && run.id === "live" && h("button.danger", { onclick }, "Cancel");
}
