import { useEffect, useState } from 'preact/hooks';
import type { TypedDocumentString } from '../generated/operations.ts';
import type { Answer } from './answer.ts';
import { useConnection } from './connection.ts';

export interface Live<Data> extends Answer<Data> {
  /** True until these variables have an answer. Meanwhile the rest is that of the variables before. */
  loading: boolean;
}

const RESUBSCRIBE_MS = 3000;

/** The latest answer of a live query. Each message is a whole answer, so there is nothing to merge. */
export function useLive<Data, Variables extends Record<string, unknown>>(
  document: TypedDocumentString<Data, Variables>,
  variables: NoInfer<Variables>,
): Live<Data> {
  const connection = useConnection();
  const client = connection.state === 'live' ? connection.client : undefined;
  const key = JSON.stringify(variables);
  const [latest, setLatest] = useState<{ key?: string; answer?: Answer<Data> }>({});
  const [attempt, setAttempt] = useState(0);

  useEffect(() => {
    let active = true;
    // The gateway ends a subscription that it refuses, but the right may be granted later.
    const again = (): void => void setTimeout(() => active && setAttempt(attempt + 1), RESUBSCRIBE_MS);
    const unsubscribe = client?.subscribe<Data>(
      { query: document.toString(), variables: JSON.parse(key) },
      {
        next: (answer) => active && setLatest({ key, answer: answer as Answer<Data> }),
        error(errors) {
          if (active && Array.isArray(errors)) setLatest({ key, answer: { errors } });
          again();
        },
        complete: again,
      },
    );
    return () => {
      active = false;
      unsubscribe?.();
    };
  }, [client, document, key, attempt]);

  return { ...latest.answer, loading: latest.key !== key };
}
