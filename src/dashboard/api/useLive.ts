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
  /** Why this is not what the clusters hold now, even though the connection is live. */
  lag?: Lag;
}

/** Why the page is not showing the present state, the gravest first. `incomplete` is a list without a cluster that is down. */
export const LAGS = ['stale', 'incomplete', 'waiting'] as const;
export type Lag = (typeof LAGS)[number];

/** One entry for each subscription on the page that lags. The header says "Live" only when there is none. */
export const lags = createStore<readonly { lag: Lag }[]>([]);

const RESUBSCRIBE_MS = 3000;
const GRACE_MS = 700;

/** Without variables, it asks nothing. */
export function useLive<Data, Variables extends Record<string, unknown>>(
  document: TypedDocumentString<Data, Variables>,
  variables: NoInfer<Variables> | undefined,
): Live<Data> {
  const client = useClient();
  const key = variables && JSON.stringify(variables);
  const [latest, setLatest] = useState<{ key?: string; client?: unknown; answer?: Answer<Data> }>({});
  const [attempt, setAttempt] = useState(0);

  useEffect(() => {
    if (!key) return;
    let active = true;
    // The gateway ends a subscription that it refuses, but the right may be granted later.
    const again = (): void => void setTimeout(() => active && setAttempt(attempt + 1), RESUBSCRIBE_MS);
    const unsubscribe = client?.subscribe<Data>(
      { query: document.toString(), variables: JSON.parse(key) },
      {
        next: (answer) => active && setLatest({ key, client, answer: answer as Answer<Data> }),
        error(errors) {
          // An expired token is the connection's to deal with. Until then, the last answer and its open form stay.
          const isRefusal = Array.isArray(errors) && codeOf(errors[0]) !== 'UNAUTHENTICATED';
          if (active && isRefusal) setLatest({ key, client, answer: { errors } });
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

  const loading = key !== undefined && latest.key !== key;
  const overdue = useLasting(loading || (key !== undefined && latest.client !== client));
  const answer = !key || (loading && overdue) ? undefined : latest.answer;
  const stale = answer?.extensions?.staleSince || answer?.errors?.some((error) => codeOf(error) === 'UNAVAILABLE');
  const lag = overdue ? 'waiting' : stale ? 'stale' : undefined;
  useLagReport(lag);
  return { ...answer, loading, lag };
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

export function useLagReport(lag: Lag | undefined): void {
  useLayoutEffect(() => {
    if (!lag) return;
    const entry = { lag };
    lags.set([...lags.get(), entry]);
    return () => lags.set(lags.get().filter((each) => each !== entry));
  }, [lag]);
}
