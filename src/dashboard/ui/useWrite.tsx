import type { JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Problem } from '../api/answer.ts';
import type { Key } from '../view/dialogs.ts';
import { Subject } from './Names.tsx';
import { Failure, report } from './Reports.tsx';

export interface Write {
  busy: boolean;
  /** Of the last attempt. */
  problem?: Problem;
  /** The problem as a notice. */
  failure?: JSX.Element;
  /** Does nothing while a write is under way. `done` runs on success, unless the dialog has been closed by then. */
  send<Result extends { problem?: Problem }>(
    request: () => Promise<Result>,
    done?: (result: Result) => void,
  ): Promise<void>;
}

/**
 * A write that a dialog makes. A reply that comes after the dialog was closed must not act on whichever is open by
 * then, and a failure must still be seen, so it becomes a report about `target`.
 */
export function useWrite(target: Key, failureTitle: string): Write {
  const [state, setState] = useState<{ busy: boolean; problem?: Problem }>({ busy: false });
  const { current: own } = useRef({ open: true, busy: false });
  useLayoutEffect(
    () => () => {
      own.open = false;
    },
    [],
  );
  return {
    ...state,
    failure: state.problem && <Failure title={failureTitle} problem={state.problem} />,
    async send(request, done) {
      if (own.busy) return;
      own.busy = true;
      setState({ busy: true });
      const result = await request();
      const { problem } = result;
      own.busy = false;
      if (own.open) {
        setState({ busy: false, problem });
        if (!problem) done?.(result);
      } else if (problem) {
        const id = JSON.stringify([failureTitle, target]);
        report(id, <Subject target={target} />, <Failure title={failureTitle} problem={problem} />);
      }
    },
  };
}
