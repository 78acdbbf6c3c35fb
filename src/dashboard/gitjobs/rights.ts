// Why an action on a GitJob is disabled. Each hook gives undefined when it is not.
import { useIsAllowedNowhere, useReadOnly, useRefusalToWrite } from '../api/rights.ts';
import type { GitJobRowFragment } from '../generated/operations.ts';
import { keyOf } from '../view/dialogs.ts';

export const GITJOBS = 'gitjobs';

export function useRefusalTo(verb: 'patch' | 'delete', gitJob: GitJobRowFragment): string | undefined {
  return useRefusalToWrite(GITJOBS, [{ ...keyOf(gitJob), verb, resource: GITJOBS }]);
}

/** A GitJob that Fleet made is triggered through its GitRepo, so the right to patch is needed there. */
export function useRefusalToTrigger(gitJob: GitJobRowFragment): string | undefined {
  const own = { ...keyOf(gitJob), resource: GITJOBS };
  const gitRepo = gitRepoOf(gitJob);
  const patched = gitRepo ? { ...own, resource: 'gitrepos.fleet.cattle.io', name: gitRepo } : own;
  return useRefusalToWrite(GITJOBS, [
    { ...patched, verb: 'patch' },
    { ...own, verb: 'get' },
  ]);
}

export function useRefusalToCancel(gitJob: GitJobRowFragment): string | undefined {
  const refusal = useRefusalToWrite(
    GITJOBS,
    ['patch', 'get'].map((verb) => ({ ...keyOf(gitJob), verb, resource: GITJOBS })),
  );
  return gitRepoOf(gitJob) ? 'Fleet made this GitJob, and its runs cannot be cancelled.' : refusal;
}

export function useRefusalToCreate(clusters: string[]): string | undefined {
  const nowhere = useIsAllowedNowhere(clusters, GITJOBS, 'create');
  return useReadOnly(GITJOBS) ?? (nowhere ? 'You may not create gitjobs in any namespace.' : undefined);
}

function gitRepoOf({ metadata }: GitJobRowFragment): string | undefined {
  return metadata.ownerReferences?.find(({ kind }) => kind === 'GitRepo')?.name ?? undefined;
}
