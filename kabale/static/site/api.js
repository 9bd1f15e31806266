const TIMEOUT_MS = 20_000;

function csrfToken() {
  return document.cookie.match(/(?:^|; )csrftoken=([^;]*)/)?.[1];
}

/** A signal that aborts a request after so long. iOS 15 has no `AbortSignal.timeout`. */
export function timeout(ms = TIMEOUT_MS) {
  const controller = new AbortController();
  setTimeout(() => controller.abort(), ms);
  return controller.signal;
}

/**
 * Calls a route under /api/v1. It rejects only when the network fails.
 * @param {string} method @param {string} path @param {unknown} [body]
 * @returns {Promise<{status: number, ok: boolean, body: any, headers: Headers}>}
 */
export async function request(method, path, body) {
  if (method !== "GET" && !csrfToken()) await request("GET", "/me");
  const { lang, dataset } = document.documentElement;
  const response = await fetch(`/api/v1${path}`, {
    method,
    // The token is read each time: signing in from another tab changes it.
    headers: {
      "Content-Type": "application/json",
      "X-CSRFToken": csrfToken() ?? "",
      "X-Language": lang,
      ...(dataset.indexes && { "X-Indexes": dataset.indexes }),
    },
    body: body === undefined ? undefined : JSON.stringify(body),
    signal: timeout(),
  });
  const isJson = response.status !== 204 && response.headers.get("Content-Type")?.startsWith("application/json");
  return { status: response.status, ok: response.ok, body: isJson ? await response.json() : null, headers: response.headers };
}

/**
 * Asks again when a busy site says to, for as long as `goOn` agrees. Null means that the network failed.
 * @param {(tries: number) => boolean} goOn @param {Parameters<typeof request>} call
 */
export async function requestPatiently(goOn, ...call) {
  for (let tries = 1; ; tries++) {
    const reply = await request(...call).catch(() => null);
    if (reply?.status !== 503 || !goOn(tries)) return reply;
    const seconds = Number(reply.headers.get("Retry-After") ?? 2) + Math.random(); // a crowd spreads out
    await new Promise((resume) => setTimeout(resume, 1000 * seconds));
    if (!goOn(tries)) return reply;
  }
}
