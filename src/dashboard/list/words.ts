/** The words of a search. A slash separates them too, so that `ci/site` finds a GitJob as the list shows it. */
export function wordsOf(text: string): string[] {
  return text.split(/[\s/]+/).filter(Boolean);
}
