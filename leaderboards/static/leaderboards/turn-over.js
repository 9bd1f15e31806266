// Today's page loads itself anew at midnight. It counts by the date, since timers stand still while a phone sleeps.
const SPREAD_MS = 4000; // so that all who wait do not ask at once

const left = Number(document.querySelector("[data-left-ms]")?.getAttribute("data-left-ms"));
const due = Date.now() + left + Math.random() * SPREAD_MS;
const timer = setInterval(() => {
  if (Date.now() < due || document.hidden || !navigator.onLine || document.querySelector("dialog[open]")) return;
  clearInterval(timer);
  location.reload();
}, 1000);
