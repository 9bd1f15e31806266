// The plot of the chance to win, move by move.
import { gettext, interpolate } from "../../site/i18n.js";

const [LEFT, RIGHT, TOP, BOTTOM] = [42, 334, 8, 120];

/**
 * @param {SVGSVGElement} svg
 * @param {number[]} chances at the start and after each entry
 * @param {{at: number, kind: string}[]} moments
 * @param {(index: number) => void} seek
 * @returns {(index: number) => void} moves the plot's cursor
 */
export function plotChances(svg, chances, moments, seek) {
  const last = chances.length - 1;
  const x = (/** @type {number} */ index) => LEFT + ((RIGHT - LEFT) * index) / last;
  const y = (/** @type {number} */ chance) => BOTTOM - (BOTTOM - TOP) * chance;
  const percent = new Intl.NumberFormat(document.documentElement.lang, { style: "percent" }).format;

  /** @param {string} tag @param {Record<string, string | number>} attributes */
  function add(tag, attributes) {
    const shape = svg.appendChild(document.createElementNS("http://www.w3.org/2000/svg", tag));
    for (const [name, value] of Object.entries(attributes)) shape.setAttribute(name, String(value));
    return shape;
  }

  const points = chances.map((chance, index) => `${x(index)},${y(chance)}`).join(" ");
  add("polygon", { class: "area", points: `${LEFT},${BOTTOM} ${points} ${RIGHT},${BOTTOM}` });
  for (const chance of [0, 0.5, 1]) {
    add("line", { class: "axis", x1: LEFT, x2: RIGHT, y1: y(chance), y2: y(chance) });
    add("text", { x: LEFT - 6, y: y(chance) + 4, "text-anchor": "end" }).textContent = percent(chance);
  }
  add("polyline", { class: "line", points });
  const cursor = add("line", { class: "marker", y1: TOP, y2: BOTTOM });
  for (const { at, kind } of moments) {
    const after = Math.min(at + 1, last);
    add("circle", { class: `moment ${kind}`, cx: x(after), cy: y(chances[after]), r: 4 });
  }

  svg.addEventListener("click", ({ clientX, clientY }) => {
    const point = new DOMPoint(clientX, clientY).matrixTransform(svg.getScreenCTM()?.inverse());
    const near = moments.find(({ at }) => Math.abs(x(at + 1) - point.x) < 8);
    seek(near?.at ?? Math.round(((point.x - LEFT) / (RIGHT - LEFT)) * last));
  });

  const label = gettext("The chance to win was %(start)s at the start, %(here)s at this move and %(end)s at the end.");
  return (index) => {
    cursor.setAttribute("transform", `translate(${x(index)})`);
    const [start, here, end] = [0, index, last].map((at) => percent(chances[at]));
    svg.setAttribute("aria-label", interpolate(label, { start, here, end }));
  };
}
