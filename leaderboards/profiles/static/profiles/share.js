import { request } from "../site/api.js";
import { gettext } from "../site/i18n.js";
import { explain, passOn } from "../site/pass-on.js";

/** Shares a finished game. It tells the player if it cannot, and never rejects. @param {{id: string}} attempt */
export async function shareResult(attempt) {
  const reply = await request("GET", `/attempts/${attempt.id}/share`).catch(() => null);
  if (reply?.ok) await passOn(reply.body.text, reply.body.url);
  else explain(reply?.body?.error?.message ?? gettext("No connection. Try again in a moment."));
}
