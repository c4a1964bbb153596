/** Lays a hierarchy out from left to right. */

/**
 * Each item stands one column beyond its deepest parent, and that parent midway beside such children.
 *
 * @param {Map<string, string[]>} parents By item, in the order in which siblings are wanted. Cycles are cut.
 * @returns {Map<string, {column: number, row: number}>} Each item before its children.
 */
export function layers(parents) {
  /** @type {Map<string, number>} */
  const columns = new Map();
  /** @type {Map<string | undefined, string[]>} */
  const children = new Map();

  /** @param {string} item @returns {number} -1 for one that is being worked out. */
  function column(item) {
    if (!columns.has(item)) {
      columns.set(item, -1);
      const [deepest] = (parents.get(item) ?? [])
        .filter((parent) => parents.has(parent) && column(parent) >= 0)
        .sort((a, b) => column(b) - column(a));
      columns.set(item, deepest === undefined ? 0 : column(deepest) + 1);
      children.set(deepest, [...(children.get(deepest) ?? []), item]);
    }
    return columns.get(item) ?? 0;
  }

  /** @type {Map<string, {column: number, row: number}>} */
  const places = new Map();
  let leaves = 0;

  /** @param {string} item @returns {number} */
  function place(item) {
    const own = { column: column(item), row: 0 };
    places.set(item, own);
    const rows = (children.get(item) ?? []).map(place);
    own.row = rows.length === 0 ? leaves++ : (rows[0] + rows[rows.length - 1]) / 2;
    return own.row;
  }

  [...parents.keys()].forEach(column);
  children.get(undefined)?.forEach(place);
  return places;
}
