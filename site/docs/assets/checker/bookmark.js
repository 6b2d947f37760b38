// A bookmark is the game that a part of the page has open. It follows what else is done to that game.
import * as library from "./library.js";
import { settings, toast, words } from "./page.js";
import { cachedFor, cacheFor, remember, remembered } from "./storage.js";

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

  /** What was last shown of the open game, unless the game or the page has changed since. */
  get shown() {
    return this.game && cachedFor(this.name, `${this.game.stamp} ${settings.lang}`);
  }

  set shown(view) {
    cacheFor(this.name, `${this.game?.stamp} ${settings.lang}`, view);
  }
}
