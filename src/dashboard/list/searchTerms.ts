// The API's `search` looks at an object's own text. A row also shows words of the page's, such as "Not ready", and
// words that come from other objects. Those become conditions.

export interface Found<Where> {
  /** The list's `search` argument. */
  search?: string;
  /** For its `where`. All must hold. */
  conditions: (Where | { or: (Where | { _search: string })[] })[];
}

/**
 * `meaningsOf` gives the conditions under which a row shows a lower-case word, or a phrase of two. A word is also
 * looked for as text, as in `pending-mail`. A phrase is not, or "not ready" would find a ready `notebooks-1`.
 */
export function searchFor<Where>(text: string, meaningsOf: (term: string) => Where[]): Found<Where> {
  // A slash separates words too, so that `ci/site` finds a GitJob as the list shows it.
  const words = text.split(/[\s/]+/).filter(Boolean);
  const plain: string[] = [];
  const conditions: Found<Where>['conditions'] = [];
  for (let word = words.shift(); word; word = words.shift()) {
    const ofPhrase = words[0] ? meaningsOf(`${word} ${words[0]}`.toLowerCase()) : [];
    const ofWord = meaningsOf(word.toLowerCase());
    if (ofPhrase.length > 0) {
      words.shift();
      conditions.push({ or: ofPhrase });
    } else if (ofWord.length > 0) conditions.push({ or: [{ _search: word }, ...ofWord] });
    else plain.push(word);
  }
  return { search: plain.join(' ') || undefined, conditions };
}

export function allOf<Where>(conditions: (Where | undefined)[]): { and: Where[] } | undefined {
  const and = conditions.filter((condition) => condition !== undefined);
  return and.length > 0 ? { and } : undefined;
}
