import { presentable } from '../../base/errors.ts';
import type { Execution } from '../../engine/execution.ts';
import type { ChangeSource, Operation, Rendered } from '../../engine/streams/operation.ts';
import { toProblem } from './problem.ts';
import type { RestRequest } from './request.ts';

/** A `?watch`, whose failures are problem documents. It goes on after one that a cluster can recover from. */
export function watchOperation(
  { sharedExecution }: RestRequest,
  key: string,
  render: (execution: Execution, changes: ChangeSource) => Promise<Pick<Rendered, 'text' | 'rows'>>,
): Operation {
  return {
    key,
    async render(caller, changes, abandoned) {
      const execution = sharedExecution(caller, abandoned);
      const { reads, account } = execution;
      try {
        const { text, rows } = await render(execution, changes);
        return { text, rows, reads, last: false };
      } catch (error) {
        const failure = presentable(error, execution.log);
        // Memory is short for this caller only, or only for now. The subscribers wait and try again.
        if (account.exceeded?.status === 429) reads.undecided = true;
        const last = !['UNAVAILABLE', 'NOT_INSTALLED'].includes(failure.code);
        return { text: JSON.stringify(toProblem(failure)), reads, failure, last };
      } finally {
        account.close();
      }
    },
  };
}
