// Evaluated in the page: all that does not fit, cannot be read or is too small to hit.
async (leastType) => {
  await new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
  const faults = [];
  const all = (selector) => [...document.querySelectorAll(selector)].filter((it) => it.checkVisibility({visibilityProperty: true}));
  const boxes = new Map();
  const box = (element) => boxes.get(element) ?? boxes.set(element, element.getBoundingClientRect()).get(element);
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
  for (const panel of all(".cover, dialog")) if (all(".primary").filter((it) => panel.contains(it)).length > 1) faults.push(`${panel.className} has two main actions`);
  for (const it of all(".cover, .felt")) if (it.scrollHeight > it.clientHeight + 1) faults.push(`${it.className} scrolls`);
  for (const it of all("[data-phase=playing] .status :is(h1, p, dl)")) if (!holds(box(it.closest(".line")), box(it))) faults.push(`${name(it)} spills from the status line`);
  for (const it of all("[data-phase=playing] .status :is(h1, p)")) if (overlap(box(it), box(all(".status dl")[0]))) faults.push(`${name(it)} runs into the figures`);
  const piles = all(".pile");
  for (const a of piles) for (const b of piles) if (a !== b && overlap(box(a), box(b))) faults.push(`${name(a)} overlaps ${name(b)}`);
  for (const aid of all(".sequences, .tally")) {
    if (!holds(felt, box(aid))) faults.push(`the ${aid.className} are off the felt`);
    for (const it of all(".pile, .cards .card, .sequences, .tally")) if (it !== aid && overlap(box(aid), box(it))) faults.push(`${name(it)} covers the ${aid.className}`);
  }
  const cards = all(".cards .card:not(.back)");
  // A card in a fan is turned, so a point is taken into the card's own frame. Each frame is read once.
  const frames = new Map(cards.map((card) => {
    const [{ left, top, width, height }, { offsetWidth, offsetHeight }] = [box(card), card];
    const { a, b, c, d, e, f } = new DOMMatrix(getComputedStyle(card).transform).inverse().translate(-left - width / 2, -top - height / 2);
    return [card, ({ x, y }) => Math.abs(a * x + c * y + e) < offsetWidth / 2 && Math.abs(b * x + d * y + f) < offsetHeight / 2];
  }));
  const covers = (card, point) => frames.get(card)(point);
  const edgesOf = ({ left, right, top, bottom }) => {
    const [x, y] = [(left + right) / 2, (top + bottom) / 2];
    return [{ x: left + 1.5, y }, { x: right - 1.5, y }, { x, y: top + 1.5 }, { x, y: bottom - 1.5 }];
  };
  for (const card of cards) {
    const index = card.querySelector(".index");
    const edges = [...index.children].flatMap((part) => edgesOf(box(part)));
    const above = cards.filter((other) => +other.style.zIndex > +card.style.zIndex && edges.some((edge) => covers(other, edge)));
    if (!holds(felt, box(card))) faults.push(`${name(card)} is off the felt`);
    if (parseFloat(getComputedStyle(index).fontSize) < leastType) faults.push(`${name(card)} has small type`);
    if (!edges.every((edge) => covers(card, edge))) faults.push(`${name(card)} has no room for its index`);
    if (above.some((other) => !other.matches(".stacked"))) faults.push(`${name(card)} cannot be read`);
  }
  return faults;
};
