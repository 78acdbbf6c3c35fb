import type { TypedDocumentString } from '../generated/operations.ts';
import { credentials, renewIfDue } from '../signIn/session.ts';
import { ENDPOINT } from './addresses.ts';
import type { Answer, Problem } from './answer.ts';

export const NO_REPLY: Problem = {
  message: 'The gateway did not answer, so the change may or may not have been made.',
  extensions: { code: 'OUTCOME_UNKNOWN' },
};

/** Sends an operation over HTTP. Rejects when no answer comes. */
export async function post<Data>(request: object, signal?: AbortSignal): Promise<Answer<Data>> {
  await renewIfDue();
  const response = await fetch(ENDPOINT, {
    method: 'POST',
    headers: { 'content-type': 'application/json', ...credentials() },
    body: JSON.stringify(request),
    signal,
  });
  return response.json();
}

/** Never rejects. The change itself arrives through the live queries. */
export async function mutate<Data, Variables>(
  document: TypedDocumentString<Data, Variables>,
  variables: NoInfer<Variables>,
): Promise<{ data?: Data | null; problem?: Problem }> {
  try {
    const { data, errors } = await post<Data>({ query: document.toString(), variables }, AbortSignal.timeout(60_000));
    return { data, problem: errors?.[0] ?? (data ? undefined : NO_REPLY) };
  } catch {
    return { problem: NO_REPLY };
  }
}
