// The lesson's data, unpacked: a tree of steps, and what each view knows at each of them.

const ALL_HANDS = 0;

class Game {
  constructor(data) {
    Object.assign(this, data);
    this.byId = new Map();
    this.main = [];
    this.steps.forEach((step, index) => {
      const parent = this.steps[step.parent ?? index - 1];
      const depth = (step.id.split(".").length - 1) / 2;
      Object.assign(step, { parent, depth, variations: [], known: [] });
      step.scene = { ...parent?.scene, ...step.scene };
      if (parent?.depth === depth) parent.next = step;
      else parent?.variations.push(step);
      // The step of the main line that this one is, or that its variation sets out from.
      step.trunk = depth ? parent.trunk : this.main.push(step) - 1;
      this.byId.set(step.id, step);
    });
    this.faces = new Map(this.ranks);
  }

  say(key, values = {}) {
    return this.words[key].replace(/\{(\w+)\}/g, (_, field) => values[field]);
  }

  text(numbers, view) {
    return this.texts[(Array.isArray(numbers) ? numbers[view] : numbers) ?? 0];
  }

  // Named sets of cards. A step lists the cards that join or leave each.
  known(step, view) {
    const path = [];
    for (let at = step; at && !at.known[view]; at = at.parent) path.push(at);
    for (const at of path.reverse()) {
      const sets = { ...at.parent?.known[view] };
      const changes = at.seen.slice(0, view + 1).findLast(Boolean);
      for (const [name, codes] of Object.entries(changes)) {
        const was = sets[name] ?? [];
        const flipped = split(codes);
        const staying = was.filter((code) => !flipped.includes(code));
        sets[name] = [...staying, ...flipped.filter((code) => !was.includes(code))];
      }
      at.known[view] = sets;
    }
    return (name) => step.known[view][name] ?? [];
  }

  // Where each card of the deck is, as far as the view knows: a seat's number, or a word.
  places(step, view) {
    const known = this.known(step, view);
    const places = new Map(this.deck.map((code) => [code, "unseen"]));
    const put = (codes, place) => codes.forEach((c) => places.has(c) && places.set(c, place));
    put(known("talon"), "talon");
    put(known("discard"), "discard");
    put([...step.scene.buried, ...step.scene.middle.flat()], "table");
    this.names.forEach((_, seat) => put(known(`hand${seat}`), seat));
    return places;
  }

  // A hand as a player would hold it, and what its face-down cards could be.
  hand(step, view, seat) {
    const known = this.known(step, view);
    const cards = this.sorted(known(`hand${seat}`));
    const hidden = step.scene.sizes[seat] - cards.length;
    const candidates = [...(hidden ? this.places(step, view) : [])]
      .filter(([code, place]) => place === "unseen" && !known(`not${seat}`).includes(code))
      .map(([code]) => code);
    const shared = (part) => (new Set(candidates.map(part)).size === 1 ? part(candidates[0]) : "*");
    const blur = (shared(rankOf) + shared(suitOf)).replace("**", "*");
    return { cards, hidden, candidates, all: [...cards, ...times(hidden, () => blur)] };
  }

  isTrump(code) {
    return suitOf(code) === suitOf(this.trump);
  }

  sorted(codes) {
    const ranks = [...this.faces.keys()];
    const weight = (code) => this.isTrump(code) * 20 + ranks.indexOf(rankOf(code));
    return [...codes].sort((a, b) => weight(a) - weight(b) || b.localeCompare(a));
  }
}
