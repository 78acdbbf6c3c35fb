// How GraphiQL reaches the gateway. It has one result pane, and would put a late answer into whichever tab is open by
// then, or drop it. So an operation ends when its tab is left. A mutation cannot be taken back: it goes on in a report.
import { type OperationDefinitionNode, parse } from 'graphql';
import type { Answer } from '../api/answer.ts';
import { NO_REPLY, post } from '../api/mutate.ts';
import { stream } from '../api/stream.ts';
import { askBeforeLeaving } from '../ui/leaving.ts';
import { report } from '../ui/Reports.tsx';

interface Request {
  query: string;
  operationName?: string | null;
  variables?: Record<string, unknown>;
}

interface Observer {
  next(answer: Answer<unknown>): void;
  complete(): void;
}

type Run = (request: Request, observer: Observer) => () => void;

const NO_ANSWER = { errors: [{ message: 'The gateway did not answer.' }] };

let leavePane: (() => void) | undefined;
let openTab: string | undefined;
let mutations = 0;

/** `options` has a `documentAST` for what the user runs, and none for GraphiQL's own introspection. */
export function fetcher(request: Request, options: object = {}): object {
  if (!('documentAST' in options)) return post(request);
  // For a moment after a change of tab, `documentAST` and `operationName` are still those of the last tab.
  const operations = operationsIn(request.query);
  const chosen =
    operations.length > 1 ? operations.find(({ name }) => name?.value === request.operationName) : operations[0];
  const named = { ...request, operationName: chosen?.name?.value };
  return {
    subscribe(observer: Observer) {
      const stop = RUNS[chosen?.operation ?? 'query'](named, observer);
      const unsubscribe = (): void => {
        leavePane = undefined;
        stop();
      };
      leavePane = () => {
        unsubscribe();
        // GraphiQL is in the middle of an update of its own.
        queueMicrotask(() => observer.complete());
      };
      return { unsubscribe };
    },
  };
}

/** GraphiQL ends the operation itself on a change of tab, but not when a tab is added. */
export function onTabChange({ tabs, activeTabIndex }: { tabs: { id: string }[]; activeTabIndex: number }): void {
  const { id } = tabs[activeTabIndex] ?? {};
  if (id !== openTab) leavePane?.();
  openTab = id;
}

const RUNS: Record<'query' | 'mutation' | 'subscription', Run> = {
  query(request, observer) {
    const stopped = new AbortController();
    void post(request, stopped.signal)
      .catch(() => NO_ANSWER)
      .then((answer) => stopped.signal.aborted || finish(observer, answer));
    return () => stopped.abort();
  },

  mutation(request, observer) {
    const id = `mutation ${++mutations}`;
    const title = `mutation ${request.operationName ?? ''}`;
    let state: 'in its pane' | 'in a report' | 'answered' = 'in its pane';
    void post(request)
      .catch(() => ({ errors: [NO_REPLY] }))
      .finally(askBeforeLeaving())
      .then((answer) => {
        const isReported = state === 'in a report';
        state = 'answered';
        if (isReported) report(id, title, <pre>{JSON.stringify(answer, null, 2)}</pre>);
        else finish(observer, answer);
      });
    return () => {
      if (state !== 'in its pane') return;
      state = 'in a report';
      report(id, title, <span class="quiet">It is still running. Its result will be shown here.</span>);
    };
  },

  subscription: (request, { next, complete }) => stream(request, next, complete),
};

/** None in a text that is not valid, which the gateway will explain. */
function operationsIn(query: string): OperationDefinitionNode[] {
  try {
    return parse(query).definitions.filter((each) => 'operation' in each);
  } catch {
    return [];
  }
}

function finish(observer: Observer, answer: Answer<unknown>): void {
  observer.next(answer);
  observer.complete();
}
