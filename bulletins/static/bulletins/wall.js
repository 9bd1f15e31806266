// A wall screen. It is left on for weeks with nobody at hand.
import { watchParts } from "../races/parts.js";
import { drawCountdowns } from "../tournaments/countdown.js";

const query = new URLSearchParams(location.search);
query.set("language", document.documentElement.lang);
watchParts(`${document.querySelector("main")?.dataset.socket}?${query}`, drawCountdowns);

// Not every browser can keep its screen awake, and none does over plain HTTP.
function stayAwake() {
  if ("wakeLock" in navigator) navigator.wakeLock.request("screen").catch(() => {});
}

document.addEventListener("visibilitychange", stayAwake);
stayAwake();
