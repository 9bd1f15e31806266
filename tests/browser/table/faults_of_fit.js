// Evaluated in the page: all that does not fit, cannot be read or is too small to hit.
async (leastType) => {
  await new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
  const faults = [];
  const all = (selector) => [...document.querySelectorAll(selector)].filter((it) => it.checkVisibility({visibilityProperty: true}));
  const box = (element) => element.getBoundingClientRect();
  const name = (element) => element.dataset.card ?? element.dataset.pile ?? element.textContent.trim();
  const overlap = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1
    && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
  const holds = (outer, inner) => inner.left >= outer.left - 1 && inner.right <= outer.right + 1
    && inner.top >= outer.top - 1 && inner.bottom <= outer.bottom + 1;
  const [screen, felt] = [new DOMRect(0, 0, innerWidth, innerHeight), box(document.querySelector(".felt"))];
  if (document.documentElement.scrollWidth > innerWidth) faults.push("the page scrolls sideways");
  for (const it of all(".stage button, .stage a")) {
    if (!holds(screen, box(it))) faults.push(`${name(it)} is off the screen`);
    if (Math.min(box(it).width, box(it).height) < 43.9) faults.push(`${name(it)} is too small for a finger`);
    if (it.scrollWidth > it.clientWidth + 1) faults.push(`${name(it)} does not hold its label`);
  }
  for (const it of all(".cover, .felt")) if (it.scrollHeight > it.clientHeight + 1) faults.push(`${it.className} scrolls`);
  const piles = all(".pile");
  for (const a of piles) for (const b of piles) if (a !== b && overlap(box(a), box(b))) faults.push(`${name(a)} overlaps ${name(b)}`);
  const cards = all(".cards .card:not(.back)");
  for (const card of cards) {
    const index = card.querySelector(".index");
    const above = cards.filter((other) => +other.style.zIndex > +card.style.zIndex && overlap(box(other), box(index)));
    if (!holds(felt, box(card))) faults.push(`${name(card)} is off the felt`);
    if (parseFloat(getComputedStyle(index).fontSize) < leastType) faults.push(`${name(card)} has small type`);
    if (!holds(box(card), box(index.querySelector(".pip")))) faults.push(`${name(card)} has no room for its suit`);
    if (above.some((other) => !other.matches(".stacked"))) faults.push(`${name(card)} cannot be read`);
  }
  return faults;
};
