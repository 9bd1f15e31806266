/** The page's catalog (kabale/js_catalog.py). A page in English has none. @type {Record<string, any>} */
const catalog = Object.assign(Object.create(null), /** @type {any} */ (globalThis).kabaleMessages);

/** @param {string} text @returns {string} */
export const gettext = (text) => catalog[text] ?? text;

/** @param {string} singular @param {string} plural @param {number} count @returns {string} */
export const ngettext = (singular, plural, count) => (catalog[singular] ?? [singular, plural])[count === 1 ? 0 : 1];

/** @param {string} template @param {Record<string, string | number>} values */
export function interpolate(template, values) {
  return template.replace(/%%|%\((\w+)\)[sd]/g, (_, name) => (name ? String(values[name]) : "%"));
}
