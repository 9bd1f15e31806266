import { keepFresh } from "./fresh.js";

keepFresh(/** @type {HTMLElement} */ (document.getElementById("season")));
