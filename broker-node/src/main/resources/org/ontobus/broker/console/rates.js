/** Makes rates of the node's counters, from the times at which the page saw them. */

const KEPT = 60;
const SMOOTHED_OVER = 4;

export class Rates {
  /** @type {Map<string, {at: number, total: number}[]>} */
  #samples = new Map();

  /**
   * Notes the counters of one moment, and forgets all others.
   *
   * @param {[key: string, total: number][]} totals @returns {void}
   */
  note(totals) {
    const at = performance.now();
    this.#samples = new Map(totals.map(([key, total]) => {
      const earlier = this.#samples.get(key) ?? [];
      const restarted = total < (earlier.at(-1)?.total ?? 0);
      return [key, [...(restarted ? [] : earlier.slice(-KEPT)), { at, total }]];
    }));
  }

  /** In a second, over the last few samples. @param {string} key @returns {number | undefined} */
  now(key) {
    return this.history(key).at(-1);
  }

  /** Oldest first. @param {string} key @returns {number[]} */
  history(key) {
    const samples = this.#samples.get(key) ?? [];
    return samples.slice(1).map((sample, i) => {
      const before = samples[Math.max(0, i + 1 - SMOOTHED_OVER)];
      return (1000 * (sample.total - before.total)) / Math.max(1, sample.at - before.at);
    });
  }
}
