// What makes the site an app: its service worker, the browser's offer to install it, and downloads from the home screen.

/** `prompt` is there once the browser is willing. @type {{prompt?: () => void}} */
export const installation = {};

addEventListener("beforeinstallprompt", (event) => {
  event.preventDefault();
  installation.prompt = () => Reflect.get(event, "prompt").call(event);
});

/** @returns {Promise<boolean>} whether the site can open without a connection. Over plain HTTP a browser has no service workers. */
export async function keepOnDevice() {
  const { worker } = document.documentElement.dataset;
  return Boolean(worker && (await navigator.serviceWorker?.register(worker).catch(() => null)));
}

// On the iOS home screen a download would fill the screen, with no way back.
document.addEventListener("click", (event) => {
  const link = /** @type {Element} */ (event.target).closest("a[download]");
  if (!(link instanceof HTMLAnchorElement && Reflect.get(navigator, "standalone"))) return;
  event.preventDefault();
  import("./pass-on.js").then(({ passOnFile }) => passOnFile(link.href));
});
