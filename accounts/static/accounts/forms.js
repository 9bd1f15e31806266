// Small helps on the account pages, all of which work without it.
import { gettext } from "../site/i18n.js";

/** @param {string} text */
function warn(text) {
  const notice = document.getElementById("passkey-trouble");
  if (!notice) return;
  notice.textContent = text;
  notice.hidden = false;
  notice.scrollIntoView({ block: "nearest" });
}

// allauth only logs a passkey that fails.
document.addEventListener("allauth.error", () =>
  warn(
    isSecureContext && !/^[\d.]+$|:/.test(location.hostname)
      ? gettext("The passkey was not used. Try again, or use your password.")
      : gettext("Passkeys work only where the site has a name and HTTPS."),
  ),
);

// The button's click, which Enter makes too, has allauth send the form once the device has answered.
document.getElementById("new-passkey")?.addEventListener("submit", (event) => event.preventDefault());

for (const button of document.querySelectorAll("button[data-copy]")) {
  if (!(button instanceof HTMLElement) || !navigator.clipboard) continue;
  button.hidden = false;
  button.addEventListener("click", async () => {
    await navigator.clipboard.writeText(document.getElementById(button.dataset.copy ?? "")?.textContent ?? "");
    button.textContent = gettext("Copied");
  });
}

/** @type {HTMLElement | null} */ (document.querySelector('[aria-invalid="true"]'))?.focus();
