// A league's page. The server draws it once for all members, and sends it again when it changes.
import { watchParts } from "../races/parts.js";
import { gettext } from "../site/i18n.js";
import "../site/link.js";
import { passOn } from "../site/pass-on.js";
import { drawCountdowns } from "../tournaments/countdown.js";

const COPIED_MS = 3000;

const overview = /** @type {HTMLElement} */ (document.getElementById("overview"));
const { league, season = "", me, viewer = "" } = overview.dataset;

// Review and Share for each of the reader's finished games. A socket's drawing is for all members, and has none.
/** @type {Map<string, Element | null>} */
const ownGames = new Map([...overview.querySelectorAll(".own-game:not(:empty)")].map((links) => [links.id, links]));

/** A game that was finished after the page was loaded is asked for, once. @param {string} id */
async function showOwnGame(id) {
  if (!ownGames.has(id)) {
    ownGames.set(id, null);
    const html = await fetch(location.href).then((reply) => reply.text(), () => "");
    ownGames.set(id, new DOMParser().parseFromString(html, "text/html").getElementById(id));
  }
  const [place, links] = [document.getElementById(id), ownGames.get(id)];
  if (links && links !== place) place?.replaceWith(links);
}

/** What is the reader's own. */
function fillIn() {
  for (const row of overview.querySelectorAll("tr:not(.house)")) row.classList.toggle("me", row.querySelector("bdi")?.textContent === me);
  for (const heading of overview.querySelectorAll("[data-finished]")) {
    const hasFinished = Boolean(heading.getAttribute("data-finished")?.split(" ").includes(viewer));
    heading.querySelector("a")?.toggleAttribute("hidden", hasFinished);
    heading.querySelector(".badge")?.toggleAttribute("hidden", !hasFinished);
    if (hasFinished) showOwnGame(heading.parentElement?.querySelector(".own-game")?.id ?? "");
  }
  for (const owners of overview.querySelectorAll("[data-owner]")) owners.toggleAttribute("hidden", owners.getAttribute("data-owner") !== viewer);
  const link = document.getElementById("link-to-send");
  if (link instanceof HTMLInputElement) link.value = new URL(link.value, location.href).href;
  document.title = document.title.replace(/^.*(?= · )/, () => overview.querySelector("h1")?.textContent ?? "");
  drawCountdowns();
}

/** @param {Element} button */
async function copyStandings(button) {
  const text = document.getElementById("standings-text")?.textContent ?? "";
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    return passOn(text, location.href); // a site on plain HTTP has no clipboard
  }
  button.textContent = gettext("Copied");
  setTimeout(() => (button.textContent = gettext("Copy the standings")), COPIED_MS);
}

overview.addEventListener("click", ({ target }) => target instanceof Element && target.id === "copy-standings" && copyStandings(target));
fillIn();
watchParts(`/ws/leagues/${league}?${new URLSearchParams({ season, language: document.documentElement.lang })}`, fillIn);
