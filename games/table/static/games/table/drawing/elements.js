// Small things that all drawing needs.
/** @import { Box, Place } from "../types.js" */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Element} parent @param {Tag} tag @param {string} className
 */
export function add(parent, tag, className, textContent = "") {
  return parent.appendChild(Object.assign(document.createElement(tag), { className, textContent }));
}

/** For what is never seen to move. Unlike `place`, it gives the browser no transform to track. @param {HTMLElement} element @param {Box} box */
export function fix({ style }, { x, y, width, height }) {
  style.cssText = `left: ${Math.round(x)}px; top: ${Math.round(y)}px; width: ${width}px; height: ${height}px`;
}

/** By `translate`, which moves no layout. @param {HTMLElement} element @param {Place} box */
export function place({ style }, { x, y, width, height, turn }) {
  const transform = turn ? `rotate(${turn.toFixed(1)}deg)` : ""; // `rotate` is left to the animations
  Object.assign(style, { translate: `${Math.round(x)}px ${Math.round(y)}px`, transform, width: `${width}px`, height: `${height}px` });
}

/** It leaves unchanged text alone, which spares the browser a layout. @param {Element} element @param {string | number} text */
export function write(element, text) {
  if (element.textContent !== String(text)) element.textContent = String(text);
}

/** @param {string} selector of an element that the page's template always has @param {ParentNode} [within] */
export function find(selector, within = document) {
  return /** @type {HTMLElement} */ (within.querySelector(selector));
}
