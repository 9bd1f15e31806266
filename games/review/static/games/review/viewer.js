// Starts each track of games/viewer.html. On a narrow screen its tabs choose the one in front.
import { Track } from "./track.js";

for (const viewer of document.querySelectorAll(".viewer")) {
  const tracks = await Promise.all([...viewer.querySelectorAll("section.track")].map(Track.load));
  const tabs = [...viewer.querySelectorAll(".viewer-tabs button")];
  for (const chosen of tabs) {
    chosen.addEventListener("click", () => {
      for (const [index, tab] of tabs.entries()) {
        tab.setAttribute("aria-pressed", String(tab === chosen));
        tracks[index].element.classList.toggle("behind", tab !== chosen);
        if (tab !== chosen) tracks[index].pause();
      }
    });
  }
  tracks[0].takeStrayKeys();
}
