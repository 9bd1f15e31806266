// Any button with `data-share`, which names a finished attempt. It listens on the document, since live pages replace their parts.
import { request } from "../../../site/api.js";
import { gettext } from "../../../site/i18n.js";

let isSharing = false;

document.addEventListener("click", async ({ target }) => {
  const attempt = /** @type {Element} */ (target).closest("[data-share]")?.getAttribute("data-share");
  if (!attempt || isSharing) return;
  isSharing = true;
  const asked = request("GET", `/attempts/${attempt}/share`).catch(() => null);
  const [reply, ways] = await Promise.all([asked, import("../../../site/pass-on.js").catch(() => null)]);
  const fault = reply?.body?.error?.message ?? gettext("No connection. Try again in a moment.");
  if (!ways) alert(fault);
  else if (reply?.ok) await ways.passOn(reply.body.text, reply.body.url);
  else ways.explain(fault);
  isSharing = false;
});
