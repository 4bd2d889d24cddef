// Finds share codes in pasted text. Messages wrap a long code, and go on with other words after it.

/** Each reading has to be inflated to be told from the others. */
const MAX_CANDIDATES = 64;

/**
 * What the base64 of a code in `text` may be, the likeliest first.
 * @param {string} text
 */
export function candidateCodes(text) {
  const afterEachPrefix = text.split("huarong.").slice(1).reverse();
  const wordLists = afterEachPrefix.slice(0, MAX_CANDIDATES).map((rest) => {
    const [run] = rest.trimStart().match(/^[\w\s-]*/) ?? [""];
    return run.trimEnd().split(/\s+/);
  });
  const readings = new Set(wordLists.map(([first]) => first));
  for (let dropped = 0; dropped < MAX_CANDIDATES; dropped++) {
    for (const words of wordLists.filter(({ length }) => length > dropped)) {
      if (readings.size < MAX_CANDIDATES) readings.add(words.slice(0, words.length - dropped).join(""));
    }
  }
  return [...readings];
}
