// The mute button, and playing a sound unless it is pressed.
import { find } from "../drawing/elements.js";
import { changeOptions, options } from "../options.js";

export class Speaker {
  /** @type {typeof import("../sounds.js") | null} */
  #sounds = null;

  constructor() {
    const button = find("[data-do=sound]");
    const show = () => button.setAttribute("aria-pressed", String(!options.muted));
    button.addEventListener("click", () => this.toggle());
    document.addEventListener("options", show);
    show();
    for (const type of ["pointerdown", "keydown"]) addEventListener(type, () => this.#load());
  }

  async toggle() {
    changeOptions({ muted: !options.muted });
    await this.#load();
    this.play("card");
  }

  /** @param {"card" | "refusal" | "win"} sound */
  play(sound) {
    if (!options.muted) this.#sounds?.[sound]();
  }

  async #load() {
    if (!options.muted) this.#sounds ??= await import("../sounds.js").catch(() => null);
  }
}
