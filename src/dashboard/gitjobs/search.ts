import { useLive } from '../api/useLive.ts';
import { type GitJobWhere, type RunPhase, UnsettledRunsDocument } from '../generated/operations.ts';
import { type Found, searchFor } from '../list/searchTerms.ts';
import type { Scope } from '../view/scope.ts';
import { statusOf } from './RunStatus.tsx';

/** FAILED is found in the health, which takes no right to list Jobs. */
const RUN_PHASES: RunPhase[] = ['PENDING', 'RUNNING', 'SUCCEEDED', 'SUPERSEDED'];

/**
 * The list arguments that find a text in the rows. What a row says of its run, such as ImagePullBackOff, comes from Jobs
 * and pods, which the API's search leaves out. A GitJob's health repeats it unless the GitJob is progressing or paused,
 * so while there is a search, the runs of those are read and matched here.
 */
export function useSearch(text: string, scope: Scope, namespace?: string): Found<GitJobWhere> {
  const answer = useLive(UnsettledRunsDocument, text ? { ...scope.listArguments, namespace } : undefined);
  const runs = (answer.data?.gitJobs?.items ?? []).flatMap(({ _cluster, namespace, name, run }) => {
    if (!run) return [];
    const where = { _cluster: { eq: _cluster }, namespace: { eq: namespace }, name: { eq: name } };
    return { where, shown: `${statusOf(run).label} ${run.done ? '' : (run.message ?? '')}`.toLowerCase() };
  });
  return searchFor<GitJobWhere>(text, (term) => [
    ...RUN_PHASES.filter((phase) => phase.toLowerCase() === term).map((eq) => ({ runPhase: { eq } })),
    ...runs.filter(({ shown }) => !term.includes(' ') && shown.includes(term)).map(({ where }) => where),
  ]);
}
