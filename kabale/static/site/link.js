// The button of site/link.html. It listens on the document, since live pages replace their parts.
import { passOn } from "./pass-on.js";

document.addEventListener("click", ({ target }) => {
  const field = document.getElementById("link-to-send");
  if (!(field instanceof HTMLInputElement && target instanceof Element)) return;
  if (target === field) field.select();
  if (target.closest("#send-link")) passOn(field.dataset.message ?? "", field.value);
});
