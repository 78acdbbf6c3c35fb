// Live queries. Each message of a subscription is a whole answer, so there is nothing to merge.
//
// An answer is shown only for the variables that it answers. After they change, the last answer stays for a moment,
// so that a list does not flash empty on each key press, and is then withdrawn.
import { useEffect, useLayoutEffect, useState } from 'preact/hooks';
import type { TypedDocumentString } from '../generated/operations.ts';
import { createStore } from '../store.ts';
import { type Answer, codeOf } from './answer.ts';
import { useClient } from './connection.ts';

export interface Live<Data> extends Answer<Data> {
  /** True until these variables have an answer. */
  loading: boolean;
  /** Whether this is what the cluster holds now: the connection is live, and no watch behind it is broken. */
  current: boolean;
}

/** Why an open subscription is not showing the present state. */
export type Lag = 'stale' | 'waiting';

/** One entry for each subscription on the page that lags. The header says "Live" only when there is none. */
export const lags = createStore<readonly { lag: Lag }[]>([]);

const RESUBSCRIBE_MS = 3000;
const GRACE_MS = 700;

export function useLive<Data, Variables extends Record<string, unknown>>(
  document: TypedDocumentString<Data, Variables>,
  variables: NoInfer<Variables>,
): Live<Data> {
  const client = useClient();
  const key = JSON.stringify(variables);
  const [latest, setLatest] = useState<{ key?: string; client?: unknown; answer?: Answer<Data> }>({});
  const [attempt, setAttempt] = useState(0);

  useEffect(() => {
    let active = true;
    // The gateway ends a subscription that it refuses, but the right may be granted later.
    const again = (): void => void setTimeout(() => active && setAttempt(attempt + 1), RESUBSCRIBE_MS);
    const unsubscribe = client?.subscribe<Data>(
      { query: document.toString(), variables: JSON.parse(key) },
      {
        next: (answer) => active && setLatest({ key, client, answer: answer as Answer<Data> }),
        error(errors) {
          if (active && Array.isArray(errors)) setLatest({ key, client, answer: { errors } });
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

  const loading = latest.key !== key;
  const overdue = useLasting(loading || latest.client !== client);
  const answer = loading && overdue ? undefined : latest.answer;
  const stale = answer?.extensions?.staleSince || answer?.errors?.some((error) => codeOf(error) === 'UNAVAILABLE');
  const lag = overdue ? 'waiting' : stale ? 'stale' : undefined;
  useLagReport(lag);
  return { ...answer, loading, current: client !== undefined && !lag };
}

/** True once the condition has held for the grace period. */
function useLasting(condition: boolean): boolean {
  const [lasted, setLasted] = useState(false);
  useLayoutEffect(() => {
    setLasted(false);
    const timer = condition ? setTimeout(() => setLasted(true), GRACE_MS) : undefined;
    return () => clearTimeout(timer);
  }, [condition]);
  return condition && lasted;
}

function useLagReport(lag: Lag | undefined): void {
  useLayoutEffect(() => {
    if (!lag) return;
    const entry = { lag };
    lags.set([...lags.get(), entry]);
    return () => lags.set(lags.get().filter((each) => each !== entry));
  }, [lag]);
}
