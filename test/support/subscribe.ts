import { createClient as sseClient } from 'graphql-sse';
import { createClient as wsClient } from 'graphql-ws';
import { expect, onTestFinished } from 'vitest';
import WebSocket from 'ws';

export const TRANSPORTS = ['ws', 'sse'];

/** Collects a subscription's messages until the test ends, without reconnecting. A concurrent test gives its context. */
export function subscribe(transport, { url, token, query, variables }, context = { onTestFinished }) {
  const credentials = token === undefined ? {} : { authorization: `Bearer ${token}` };
  const common = { url: `${url}/graphql`, retryAttempts: 0 };
  const client =
    transport === 'ws'
      ? wsClient({ ...common, webSocketImpl: WebSocket, connectionParams: credentials })
      : sseClient({ ...common, headers: credentials });
  let taken = 0;
  const subscription = {
    messages: [],
    ended: false,
    /** What the client gave as the reason, if it did not simply complete. */
    error: undefined,
    stop: () => client.dispose(),
    /** The first message that has not been taken yet. */
    async next() {
      await expect.poll(() => subscription.messages.length > taken || subscription.ended, { interval: 10 }).toBe(true);
      if (taken === subscription.messages.length) throw new Error('It has ended.', { cause: subscription.error });
      return subscription.messages[taken++];
    },
  };
  client.subscribe(
    { query, variables },
    {
      next: (message) => subscription.messages.push(message),
      error: (error) => Object.assign(subscription, { ended: true, error }),
      complete: () => Object.assign(subscription, { ended: true }),
    },
  );
  context.onTestFinished(() => Promise.resolve(subscription.stop()).catch(() => {}));
  return subscription;
}
