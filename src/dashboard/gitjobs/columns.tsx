import type { JSX } from 'preact';
import type { GitJobColumn, GitJobRowFragment } from '../generated/operations.ts';
import { CLUSTER_COLUMN } from '../list/List.tsx';
import type { Column } from '../list/Table.tsx';
import { Age } from '../ui/Age.tsx';
import { StatusBadge } from '../ui/Badge.tsx';
import { HEALTH } from '../ui/health.ts';
import { Link } from '../ui/Link.tsx';
import { Clipped } from '../ui/Output.tsx';
import { keyOf, opening } from '../view/dialogs.ts';
import type { Scope } from '../view/scope.ts';
import { Commit, RunStatus } from './RunStatus.tsx';
import { TriggerButton } from './triggers.tsx';

export function columnsFor({ several }: Scope): Column<GitJobRowFragment, GitJobColumn>[] {
  return [
    {
      title: 'Name',
      sortBy: ['NAMESPACE', 'NAME'],
      cell: (gitJob) => (
        <Link to={opening('gitjob', keyOf(gitJob))}>
          <span class="quiet">{gitJob.namespace}/</span>
          <b>{gitJob.name}</b>
        </Link>
      ),
    },
    CLUSTER_COLUMN,
    { title: 'Health', sortBy: ['_HEALTH'], cell: (gitJob) => <Health gitJob={gitJob} /> },
    { title: 'Repository', sortBy: ['REPO'], cell: ({ repo }) => <Clipped text={repo || '–'} /> },
    {
      title: 'Branch',
      sortBy: ['BRANCH'],
      cell: ({ branch, spec }) => <Clipped text={spec?.git?.revision ? `at ${spec.git.revision}` : branch || '–'} />,
    },
    { title: 'Commit', cell: ({ commit }) => <Commit commit={commit} /> },
    {
      title: 'Run',
      sortBy: ['RUN_PHASE'],
      cell: ({ run, _health }) => (run ? <RunStatus run={run} muted={_health === 'FAILED'} /> : '–'),
    },
    {
      title: 'Age',
      sortBy: ['CREATED_AT'],
      showsAge: true,
      cell: ({ createdAt }) => createdAt && <Age since={createdAt} />,
    },
    { title: 'Actions', cell: (gitJob) => <TriggerButton gitJob={gitJob} several={several} /> },
  ];
}

function Health({ gitJob: { _health, _healthMessage, run } }: { gitJob: GitJobRowFragment }): JSX.Element {
  // Only the run's message comes from its pod, so only it can tell that a run is stuck.
  const message = (_health === 'PROGRESSING' && run?.message) || _healthMessage;
  return (
    <>
      {_health && <StatusBadge {...HEALTH[_health]} />}{' '}
      {message && (
        <small>
          <Clipped text={message} />
        </small>
      )}
    </>
  );
}
