import type { TypedDocumentString } from '../generated/operations.ts';
import { credentials, renewIfDue } from '../signIn/session.ts';
import { ENDPOINT } from './addresses.ts';
import type { Answer, Problem } from './answer.ts';

const NO_REPLY: Problem = {
  message: 'The gateway did not answer, so the change may or may not have been made.',
  extensions: { code: 'OUTCOME_UNKNOWN' },
};

/** Never rejects. The change itself arrives through the live queries. */
export async function mutate<Data, Variables>(
  document: TypedDocumentString<Data, Variables>,
  variables: NoInfer<Variables>,
): Promise<{ data?: Data | null; problem?: Problem }> {
  try {
    await renewIfDue();
    const response = await fetch(ENDPOINT, {
      method: 'POST',
      headers: { 'content-type': 'application/json', ...credentials() },
      body: JSON.stringify({ query: document.toString(), variables }),
      signal: AbortSignal.timeout(60_000),
    });
    const { data, errors }: Answer<Data> = await response.json();
    return { data, problem: errors?.[0] ?? (data ? undefined : NO_REPLY) };
  } catch {
    return { problem: NO_REPLY };
  }
}
