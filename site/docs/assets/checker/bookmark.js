// A bookmark is the game that a part of the page has open. It follows what else is done to that game.
import * as library from "./library.js";
import { settings, toast, words } from "./page.js";
import { cache, cached, remember, remembered } from "./storage.js";

export class Bookmark {
  /** @type {Game | undefined} */
  game;

  /** `moved` is called when the game is changed or deleted by anything else. */
  constructor(name, moved) {
    this.name = name;
    this.game = library.get(remembered(name));
    library.onChange((id, successor) => {
      if (id !== this.game?.id) return;
      const { stamp } = this.game;
      this.game = library.get(successor);
      if (successor !== id) remember(name, successor);
      if (this.game?.stamp !== stamp) moved();
    });
  }

  open(game) {
    this.game = game;
    remember(this.name, game?.id ?? "");
  }

  /** Changes the open game, or begins one. What another tab wrote meanwhile is never overwritten. */
  save(changes) {
    const stored = library.get(this.game?.id);
    if (!this.game) {
      this.open(library.fresh(changes));
    } else if (stored && stored.stamp !== this.game.stamp) {
      toast(words.forked);
      this.open(library.versionOf({ ...this.game, ...changes }));
    } else {
      this.open(library.changed(stored ?? this.game, changes));
    }
    library.put(this.game);
  }

  /** What was last shown of the open game, if it has not changed since, nor the page. */
  get shown() {
    const { of, view } = cached(this.name) ?? {};
    return this.game && of === this.#version ? view : undefined;
  }

  set shown(view) {
    cache(this.name, { of: this.#version, view });
  }

  get #version() {
    return `${this.game?.stamp} ${settings.lang} ${settings.python.packages}`;
  }
}
