/**
 * The trigger of Argo CD's Application: a sync, started as Argo CD's own server does, by setting `operation`.
 *
 * The controller copies that into `status.operationState`, where it stays until the next sync. The run's token travels
 * in the operation's `info`, so the outcome of any other sync, earlier or automatic, is never taken for this one's.
 */
import { GateError } from '../../base/errors.ts';
import type { Action, ActionRun } from '../../model/actionRules.ts';
import type { Verdict } from '../../model/runRules.ts';
import { type Application, isSyncing, type Operation, workloadsOf } from './application.ts';

const TOKEN = 'kubegate.dev/run';

export const SYNC: Action<Application, { revision?: string; prune?: boolean }> = {
  description: 'Starts a sync, as `argocd app sync` does.',
  arguments: {
    revision: { type: 'String', description: "Default: the source's targetRevision." },
    prune: { type: 'Boolean', description: 'Delete the objects that the source no longer has.' },
  },
  whileSuspended: true,
  refusal(application, { revision }) {
    if (isSyncing(application))
      throw new GateError('CONFLICT', `Another sync of the Application ${application.metadata.name} is running.`);
    if (revision?.trim() === '') return 'The revision is empty. Leave it out to sync the targetRevision.';
    return revision && application.spec?.sources?.length
      ? 'It has several sources, so one revision is ambiguous.'
      : undefined;
  },
  token: () => crypto.randomUUID(),
  patch: ({ spec }, token, { args: { revision, prune } }) => ({
    operation: {
      sync: { revision, prune, syncOptions: spec?.syncPolicy?.syncOptions },
      retry: spec?.syncPolicy?.retry,
      initiatedBy: { username: 'kubegate' },
      info: [{ name: TOKEN, value: token }],
    },
  }),
  judge,
};

function judge(application: Application, { token, health }: ActionRun): Verdict {
  const isOurs = (operation: Operation | undefined): boolean =>
    operation?.info?.some(({ name, value }) => name === TOKEN && value === token) ?? false;
  const { operationState: state, sync, reconciledAt = '' } = application.status ?? {};
  if (!state || !isOurs(state.operation)) {
    if (isOurs(application.operation)) return { phase: 'PENDING', message: 'Argo CD has not started this sync.' };
    return { phase: 'SUPERSEDED', message: 'Another sync has taken the place of this one.' };
  }
  const { phase, message, finishedAt = '', syncResult } = state;
  // Until the controller has got that far, the message and the result are still those of the sync before.
  if (phase === 'Failed' || phase === 'Error') return { phase: 'FAILED', message: `The sync failed: ${message}` };
  if (phase !== 'Succeeded')
    return { phase: 'RUNNING', message: `The sync is ${phase}.${message ? ` Argo CD last reported: ${message}` : ''}` };
  const revision = revisionsOf(syncResult);

  // The times are whole seconds. A comparison in the second of the sync's end is known to be of it only by its revision.
  const isSameRevision = revisionsOf(sync) === revision;
  const elsewhere = isSameRevision ? '' : ` Its targetRevision was last at ${revisionsOf(sync)}.`;
  if (reconciledAt < finishedAt || (reconciledAt === finishedAt && !isSameRevision))
    return { phase: 'RUNNING', message: `Argo CD has not looked at it since the sync.${elsewhere}`, revision };
  if (health.health === 'READY')
    return { phase: 'SUCCEEDED', revision, deployed: { by: application, workloads: workloadsOf(application) } };
  return {
    phase: health.health === 'FAILED' ? 'FAILED' : 'RUNNING',
    message: `${health.message}${elsewhere}`,
    revision,
  };
}

function revisionsOf(part: { revision?: string; revisions?: string[] } | undefined): string | undefined {
  return part?.revisions?.join() || part?.revision;
}
