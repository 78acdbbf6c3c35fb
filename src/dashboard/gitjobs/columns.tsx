import type { GitJobColumn, GitJobsSubscription } from '../generated/operations.ts';
import type { Column } from '../list/Table.tsx';
import { Age } from '../ui/Age.tsx';
import { Badge } from '../ui/Badge.tsx';
import { PHASES } from './statuses.ts';
import { TriggerButton } from './TriggerButton.tsx';

type GitJob = NonNullable<GitJobsSubscription['list']>['items'][number];

export interface Key {
  namespace: string;
  name: string;
}

const keyOf = ({ namespace, name }: GitJob): Key => ({ namespace: namespace ?? '', name });

export function columns(openRun: (key: Key) => void): Column<GitJob, GitJobColumn>[] {
  return [
    {
      title: 'Name',
      sortBy: 'NAME',
      cell: ({ namespace, name }) => (
        <>
          <span class="quiet">{namespace}/</span>
          <b>{name}</b>
        </>
      ),
    },
    { title: 'Repository', sortBy: 'REPO', cell: ({ repo }) => <Clipped text={repo} /> },
    { title: 'Branch', sortBy: 'BRANCH', cell: ({ branch }) => <Clipped text={branch} /> },
    { title: 'Commit', cell: ({ commit }) => (commit ? <code title={commit}>{abbreviated(commit)}</code> : '–') },
    { title: 'Job status', sortBy: 'JOB_STATUS', cell: ({ jobStatus }) => jobStatus || '–' },
    { title: 'Run', sortBy: 'RUN_PHASE', cell: ({ run }) => (run ? <Run {...run} /> : '–') },
    { title: 'Age', sortBy: 'CREATED_AT', cell: ({ createdAt }) => createdAt && <Age since={createdAt} /> },
    {
      title: 'Actions',
      cell: (gitJob) => (
        <span class="actions">
          <button type="button" onClick={() => openRun(keyOf(gitJob))}>
            Logs
          </button>
          <TriggerButton {...keyOf(gitJob)} />
        </span>
      ),
    },
  ];
}

/** A revision can also be a tag. */
function abbreviated(commit: string): string {
  return /^[0-9a-f]{40,}$/.test(commit) ? commit.slice(0, 7) : commit;
}

function Clipped({ text }: { text: string | null }) {
  return (
    <span class="clipped" title={text ?? undefined}>
      {text || '–'}
    </span>
  );
}

function Run({ phase, message, startedAt, finishedAt }: NonNullable<GitJob['run']>) {
  const at = finishedAt ?? startedAt;
  return (
    <>
      <Badge tone={PHASES[phase].tone}>{PHASES[phase].label}</Badge>{' '}
      {at && (
        <small>
          <Age since={at} /> {finishedAt && 'ago'}
        </small>
      )}
      {message && (
        <small>
          <Clipped text={message} />
        </small>
      )}
    </>
  );
}
