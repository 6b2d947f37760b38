// Python in a worker, seen from the page. Calls wait until it has started.
import { Complaint, settings, words } from "./page.js";

const PATIENCE = 60_000;

export class Python {
  #worker = null;
  ready = false;
  #watchdog;
  #waiting = new Map();
  #calls = 0;

  /** Is given `{progress}`, `{ready}` or `{failed}` while Python loads. */
  tell;

  /** Starts the worker, unless it is running. */
  start() {
    if (this.#worker) return;
    this.#worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    this.#worker.onmessage = ({ data }) => this.#hear(data);
    this.#worker.onerror = (error) => this.#hear({ failed: error.message ?? "worker.js" });
    // Files that are kept for use with no network have no download to show.
    const kept = Boolean(navigator.serviceWorker?.controller);
    this.#worker.postMessage({ ...settings.python, kept });
    this.#hear({ progress: Number(kept) });
  }

  /** Ends the worker, whatever it is doing. Calls under way fail with this message. */
  stop(message) {
    if (this.#worker) this.#worker.onmessage = null;
    this.#worker?.terminate();
    this.#worker = null;
    this.ready = false;
    clearTimeout(this.#watchdog);
    for (const { reject } of this.#waiting.values()) reject(new Complaint(message));
    this.#waiting.clear();
  }

  call(name, given) {
    if (!this.#worker) return Promise.reject(new Complaint(words.unloaded));
    const message = { id: ++this.#calls, name, given: { ...given, lang: settings.lang } };
    if (this.ready) this.#worker.postMessage(message);
    return new Promise((resolve, reject) => {
      this.#waiting.set(message.id, { message, resolve, reject });
    });
  }

  #hear(news) {
    if (news.id) return this.#settle(news);
    clearTimeout(this.#watchdog);
    if (news.failed) {
      this.stop(words.unloaded);
    } else if (news.ready) {
      this.ready = true;
      for (const { message } of this.#waiting.values()) this.#worker.postMessage(message);
    } else if (this.ready) {
      return;
    } else {
      this.#watchdog = setTimeout(() => this.#hear({ failed: words.stalled }), PATIENCE);
    }
    this.tell?.(news);
  }

  #settle({ id, result, complaint, crash }) {
    const { resolve, reject } = this.#waiting.get(id);
    this.#waiting.delete(id);
    if (complaint) reject(new Complaint(complaint));
    else if (crash) reject(new Error(crash));
    else resolve(result);
  }
}

/** The one that the tabs share. */
export const python = new Python();
