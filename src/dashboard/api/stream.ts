import { createClient, type SubscribePayload } from 'graphql-ws/client';
import { credentials, renewIfDue } from '../signIn/session.ts';
import { SOCKET } from './addresses.ts';
import type { Answer, Problem } from './answer.ts';

const LOST: Problem = { message: 'The connection to the gateway was lost.', extensions: { code: 'OUTCOME_UNKNOWN' } };

/**
 * Runs a long operation, and gives the function that ends it. It has a socket of its own, because the page's is replaced
 * whenever the token is renewed, and a proxy would cut off an HTTP request that stays silent.
 */
export function stream<Data>(
  request: SubscribePayload,
  next: (answer: Answer<Data>) => void,
  complete = (): void => {},
): () => void {
  const client = createClient({
    url: SOCKET,
    retryAttempts: 0,
    connectionParams: () => renewIfDue().then(() => credentials()),
  });
  let active = true;
  const unsubscribe = client.subscribe(request, {
    next: (answer) => active && next(answer as Answer<Data>),
    error(errors) {
      if (!active) return;
      next({ errors: Array.isArray(errors) ? errors : [LOST] });
      complete();
    },
    complete: () => active && complete(),
  });
  return () => {
    active = false;
    unsubscribe();
  };
}
