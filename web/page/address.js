// Stores values in the fragment of the page's address, as in `#moves=a1-b3`, so that a reload or a
// bookmark finds them again.
//
// Browsers limit how often the address may be written: WebKit throws after 100 times in 10 seconds.
// So after a burst of writes, the next one is delayed. Until it is made, the new fragment is kept in
// `sessionStorage`, where a reload finds it.

/** This many writes may follow one another at once. */
const MOST_WRITES_AT_ONCE = 20;
/** After those, one more write is allowed each time that this long has passed. */
const WRITE_MILLISECONDS = 400;
const UNWRITTEN_KEY = `kgraph unwritten ${location.pathname}`;
/** A page in `<iframe srcdoc>` has no address of its own, and shares its parent's storage. */
const HAS_ADDRESS = location.protocol !== "about:";

let writesAllowed = MOST_WRITES_AT_ONCE;
/** The fragment that is yet to be written, or null. */
let unwrittenFragment = findUnwrittenFragment();
// What an earlier visit kept has now been used, or does not apply.
setUnwrittenFragment(unwrittenFragment);

/**
 * Calls `use` with some storage, and returns its result. Returns null if the browser forbids
 * storage, as it does in a sandboxed frame.
 * @template Result
 * @param {"localStorage" | "sessionStorage"} storage
 * @param {(storage: Storage) => Result} use
 * @returns {Result | null}
 */
export function withStorage(storage, use) {
  try {
    return use(window[storage]);
  } catch {
    return null;
  }
}

/** @returns {string | null} */
function findUnwrittenFragment() {
  const kept = withStorage("sessionStorage", (storage) =>
    JSON.parse(storage.getItem(UNWRITTEN_KEY) ?? "null"),
  );
  const [navigation] = /** @type {PerformanceNavigationTiming[]} */ (
    performance.getEntriesByType("navigation")
  );
  // To open an old address afresh is to ask for what it holds.
  const isReturn = navigation?.type !== "navigate";
  return isReturn && kept?.replaces === location.hash ? kept.fragment : null;
}

/**
 * @param {string | null} fragment
 * @returns {void}
 */
function setUnwrittenFragment(fragment) {
  unwrittenFragment = fragment;
  const kept = JSON.stringify({ replaces: location.hash, fragment });
  if (HAS_ADDRESS) withStorage("sessionStorage", (storage) => storage.setItem(UNWRITTEN_KEY, kept));
}

/** @returns {void} */
function writeIfAllowed() {
  if (unwrittenFragment === null || writesAllowed === 0 || !HAS_ADDRESS) return;
  writesAllowed--;
  try {
    history.replaceState(null, "", `#${unwrittenFragment}`);
    // The copy in the storage stays, because a reload that has already begun loads the old address.
    unwrittenFragment = null;
  } catch {
    // The browser has refused. The timer below tries again.
  }
}

setInterval(() => {
  writesAllowed = Math.min(writesAllowed + 1, MOST_WRITES_AT_ONCE);
  writeIfAllowed();
}, WRITE_MILLISECONDS);
// The user has gone to another address, which must not be overwritten.
window.addEventListener("hashchange", () => setUnwrittenFragment(null));

/**
 * The value of `key` in the address, or "" if there is none.
 * @param {string} key
 * @returns {string}
 */
export function readAddress(key) {
  return new URLSearchParams(unwrittenFragment ?? location.hash.slice(1)).get(key) ?? "";
}

/**
 * Replaces the values in the address, without adding to the browser's history. Empty values are
 * left out.
 * @param {Record<string, string>} values
 * @returns {void}
 */
export function writeAddress(values) {
  const fragment = String(new URLSearchParams(Object.entries(values).filter(([, value]) => value)));
  setUnwrittenFragment(fragment === location.hash.slice(1) ? null : fragment);
  writeIfAllowed();
}
