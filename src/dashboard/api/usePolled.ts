// Queries for what no watch reports: who the caller is, what they may do, and what a drain would do.
import type { Client } from 'graphql-ws/client';
import { useEffect, useState } from 'preact/hooks';
import type { TypedDocumentString } from '../generated/operations.ts';
import { useClient } from './connection.ts';

/** Sends a query. It gives undefined when there is no answer. */
export type Ask = <Data, Variables extends Record<string, unknown>>(
  document: TypedDocumentString<Data, Variables>,
  variables: NoInfer<Variables>,
) => Promise<Data | undefined>;

const POLL_MS = 10_000;

/** Twenty rows of one namespace ask the same question, and share one answer. Another user has another client. */
const recent = new WeakMap<Client, Map<string, Promise<unknown>>>();

/** The latest result of `read`, which runs again every few seconds. `key` must change whenever its inputs do. */
export function usePolled<Value>(key: string, read: (ask: Ask) => Promise<Value | undefined>): Value | undefined {
  const client = useClient();
  const [latest, setLatest] = useState<{ key: string; value: Value } | undefined>(undefined);
  useEffect(() => {
    if (!client) return;
    let active = true;
    async function poll(ask: Ask): Promise<void> {
      const value = await read(ask);
      if (!active) return;
      if (value !== undefined) setLatest({ key, value });
      setTimeout(() => active && poll(ask), POLL_MS);
    }
    void poll(askThrough(client));
    return () => {
      active = false;
    };
  }, [client, key]);
  return latest?.key === key ? latest.value : undefined;
}

function askThrough(client: Client): Ask {
  const answers = recent.get(client) ?? new Map<string, Promise<unknown>>();
  recent.set(client, answers);
  return <Data>(document: object, variables: Record<string, unknown>) => {
    const request = { query: document.toString(), variables };
    const key = JSON.stringify(request);
    if (!answers.has(key)) {
      const answer = new Promise((resolve) => {
        const none = (): void => resolve(undefined);
        client.subscribe(request, { next: ({ data }) => resolve(data ?? undefined), error: none, complete: none });
      });
      answers.set(key, answer);
      void answer.then(() => setTimeout(() => answers.delete(key), POLL_MS / 2));
    }
    return answers.get(key) as Promise<Data | undefined>;
  };
}
