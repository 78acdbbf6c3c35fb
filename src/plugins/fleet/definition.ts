import { JOBS } from '../../kube/builtins.ts';
import { conditionOf, describeCondition, failed, observedGenerationOf, progressing } from '../../model/health.ts';
import type { KindDefinition } from '../../model/kind.ts';
import { judgeSync } from './sync.ts';
import { BUNDLE_DEPLOYMENTS, BUNDLES, GIT_REPOS, type GitRepo } from './types.ts';

/** The trigger's token is the `forceSyncGeneration` that it writes. */
export const FLEET_GIT_REPO: KindDefinition<GitRepo> = {
  group: GIT_REPOS.group,
  plural: GIT_REPOS.plural,
  // A new GitRepo is given Ready=True before anything has been fetched, and keeps that if no Job can be made.
  health(repo) {
    const accepted = conditionOf(repo, 'Accepted');
    if (conditionOf(repo, 'Stalled')?.status === 'True') return undefined;
    // While polls fail, each reconciliation clears Stalled until the next poll sets it again.
    const polling = conditionOf(repo, 'GitPolling');
    if (polling?.status === 'False' && !repo.spec?.disablePolling) return failed(describeCondition(polling));
    if (accepted?.status === 'False') return progressing(describeCondition(accepted));
    return observedGenerationOf(repo) ? undefined : progressing('Fleet has not fetched it yet.');
  },
  rollout: {
    unprovable:
      "A GitRepo's status runs ahead of Fleet's work, so it cannot prove that a write took effect. " +
      'Write without a wait, then trigger it and wait for that.',
  },
  trigger: {
    description:
      'Clones the repository again and deploys it to every targeted cluster, by raising `forceSyncGeneration`.',
    reads: [
      { verb: 'list', ref: JOBS },
      { verb: 'list', ref: BUNDLES },
      { verb: 'list', ref: BUNDLE_DEPLOYMENTS, allNamespaces: true },
    ],
    // An apply can lower the spec's number again. Reusing one would take an earlier sync's status for this one's.
    token: ({ spec, status }) =>
      String(Math.max(Number(spec?.forceSyncGeneration ?? 0), Number(status?.updateGeneration ?? 0)) + 1),
    patch: (_, force) => ({ spec: { forceSyncGeneration: Number(force) } }),
    judge: judgeSync,
  },
};
