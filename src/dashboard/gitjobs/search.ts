import type { GitJobWhere, RunPhase } from '../generated/operations.ts';
import { wordsOf } from '../list/words.ts';

/** FAILED is left to the API's search, which finds it in the health. */
const RUN_PHASES: string[] = ['PENDING', 'RUNNING', 'SUCCEEDED', 'SUPERSEDED'] satisfies RunPhase[];

const isRunPhase = (word: string): boolean => RUN_PHASES.includes(word.toUpperCase());

/**
 * The list arguments that find a text in the rows. The API's `search` does not look at a run's phase, which comes from
 * Jobs. So such a word becomes a condition: the run is in that phase, or the word is part of a name, as in `pending-mail`.
 */
export function searchFor(text: string): { search?: string; conditions: GitJobWhere[] } {
  const words = wordsOf(text);
  const conditions = words.filter(isRunPhase).map((word) => {
    const part = { contains: word.toLowerCase() };
    const runPhase = { eq: word.toUpperCase() as RunPhase };
    return { or: [{ runPhase }, { namespace: part }, { name: part }, { repo: part }, { branch: part }] };
  });
  return { search: words.filter((word) => !isRunPhase(word)).join(' ') || undefined, conditions };
}
