// Shows how a post to the chat went, as soon as the worker knows.
import { renewParts } from "../races/parts.js";
import "../site/link.js";

const FIRST_WAIT_MS = 500;
const LONGEST_WAIT_MS = 10_000;

for (let wait = FIRST_WAIT_MS; document.querySelector("[data-sending]"); wait = Math.min(1.5 * wait, LONGEST_WAIT_MS)) {
  await new Promise((resume) => setTimeout(resume, wait));
  await renewParts();
}
