// A graph in a frame that pans and zooms. The server places the boxes.

import { ask } from "../api.js";
import { h, redraw } from "../dom.js";
import { route } from "../route.js";

/** @import {Child} from "../dom.js" */
/** @import {Box, Layout} from "../types.js" */
/** @typedef {{width: number, height: number, group: number, inputs: number[]}} Shape */

/** As GraphLayout has it. */
export const MOST_NODES = 600;
/** A larger graph starts at this zoom, where it can still be read, and scrolls. */
const READABLE_ZOOM = 0.72;
const ZOOM_STEP = 1.3;
const CORNER = 8;

let placed = { question: "", layout: /** @type {Promise<Layout> | null} */ (null) };
/** The zoom of the graph that is shown, or 0 until its frame has been measured. */
let viewport = { graph: "", zoom: 0 };

/** @param {Shape[]} nodes */
export function layOut(nodes) {
  const question = JSON.stringify(nodes);
  if (question !== placed.question || !placed.layout) {
    placed = { question, layout: ask("layout", { nodes }) };
  }
  const asked = placed;
  asked.layout?.catch(() => (asked.layout = null));
  return /** @type {Promise<Layout>} */ (asked.layout);
}

/** @param {Box} box */
export function at({ x, y, width, height }) {
  return { left: `${x}px`, top: `${y}px`, width: `${width}px`, height: `${height}px` };
}

const frame = () => document.querySelector(".viewport");

/**
 * Scrolls `box` to the middle of the frame.
 *
 * @param {Box} box
 */
export function showBox(box) {
  const shown = frame();
  shown?.scrollTo(
    (box.x + box.width / 2) * viewport.zoom - shown.clientWidth / 2,
    (box.y + box.height / 2) * viewport.zoom - shown.clientHeight / 2,
  );
}

/** @param {number} zoom */
function zoomTo(zoom) {
  const shown = frame();
  if (shown) {
    const middle = {
      x: (shown.scrollLeft + shown.clientWidth / 2) / viewport.zoom,
      y: (shown.scrollTop + shown.clientHeight / 2) / viewport.zoom,
    };
    viewport.zoom = Math.min(1.5, Math.max(0.02, zoom));
    redraw();
    showBox({ ...middle, width: 0, height: 0 });
  }
}

/** @param {Layout} layout */
function wholeZoom({ width, height }) {
  const shown = frame();
  return shown ? Math.min(1, (shown.clientWidth - 2) / width, (shown.clientHeight - 2) / height) : 1;
}

/**
 * A tall graph is scrolled through anyway, so it need not be small.
 *
 * @param {Layout} layout
 */
function firstZoom(layout) {
  const whole = wholeZoom(layout);
  return whole >= READABLE_ZOOM ? whole : Math.max(READABLE_ZOOM, Math.min(0.9, wholeZoom({ ...layout, height: 1 })));
}

/** @param {PointerEvent} event */
function pan(event) {
  if (event.buttons === 1 && event.pointerType === "mouse") {
    frame()?.scrollBy(-event.movementX, -event.movementY);
  }
}

/** @param {WheelEvent} event */
function pinch(event) {
  if (event.ctrlKey || event.metaKey) {
    event.preventDefault();
    zoomTo(viewport.zoom * ZOOM_STEP ** (-Math.max(-50, Math.min(50, event.deltaY)) / 50));
  }
}

/**
 * A line with rounded corners, and an arrowhead that points down, as all edges end.
 *
 * @param {{x: number, y: number}[]} points
 */
function edgePath(points) {
  const steps = points.map((point, index) => {
    const [before, after] = [points[index - 1], points[index + 1]];
    if (!before || !after) {
      return `${before ? "L" : "M"}${point.x} ${point.y}`;
    }
    const toward = (/** @type {{x: number, y: number}} */ other) => {
      const share = Math.min(0.5, CORNER / (Math.hypot(other.x - point.x, other.y - point.y) || 1));
      return `${point.x + (other.x - point.x) * share} ${point.y + (other.y - point.y) * share}`;
    };
    return `L${toward(before)}Q${point.x} ${point.y} ${toward(after)}`;
  });
  return `${steps.join("")}m-4 -6l4 6l4 -6`;
}

/**
 * @param {string} name tells this graph from the page's others
 * @param {Layout} layout
 * @param {Child} boxes the groups and nodes, each placed with {@link at}
 * @param {{focus: Box, thickness?: (from: number) => number}} options `focus` is in view at first
 */
export function graph(name, layout, boxes, { focus, thickness }) {
  const identity = `${route().path} ${name}`;
  if (viewport.graph !== identity || !frame()) {
    viewport = { graph: identity, zoom: 0 };
    queueMicrotask(() => {
      if (frame()) {
        viewport.zoom = firstZoom(layout);
        redraw();
        showBox(focus);
      }
    });
  }
  const zoom = viewport.zoom || 1;
  const { width, height } = layout;
  const edges = layout.edges.map((edge) =>
    h("path", { d: edgePath(edge.points), "stroke-width": thickness?.(edge.from) ?? 1.5 }),
  );
  return h(
    "div.graph",
    {},
    h(
      "div.viewport",
      { tabindex: 0, style: { height: `${height + 4}px` }, onpointermove: pan, onwheel: pinch },
      h(
        "div.sheet",
        { style: { width: `${width * zoom}px`, height: `${height * zoom}px` } },
        h("div.drawing", { style: { transform: `scale(${zoom})` } }, h("svg.edges", { width, height }, edges), boxes),
      ),
    ),
    h(
      "div.segments.zoom",
      {},
      h("button", { "aria-label": "Zoom out", onclick: () => zoomTo(zoom / ZOOM_STEP) }, "−"),
      h("button", { "aria-label": "Zoom in", onclick: () => zoomTo(zoom * ZOOM_STEP) }, "+"),
      h("button", { onclick: () => zoomTo(wholeZoom(layout)) }, "Fit"),
    ),
  );
}
