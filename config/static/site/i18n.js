// Django's catalog, which the page has loaded, as a module.
const { django } = /** @type {any} */ (globalThis);

/** @type {(text: string) => string} */
export const gettext = django.gettext;

/** @type {(singular: string, plural: string, count: number) => string} */
export const ngettext = django.ngettext;

/** @param {string} template @param {Record<string, string | number>} values */
export function interpolate(template, values) {
  return template.replace(/%\((\w+)\)[sd]/g, (_, name) => String(values[name]));
}
