import type { JSX } from 'preact';
import type { GitJobColumn, GitJobRowFragment } from '../generated/operations.ts';
import { clusterColumn } from '../list/List.tsx';
import type { Column } from '../list/Table.tsx';
import { Age } from '../ui/Age.tsx';
import { StatusBadge } from '../ui/Badge.tsx';
import { HEALTH } from '../ui/health.ts';
import { Link } from '../ui/Link.tsx';
import { Clipped } from '../ui/Output.tsx';
import { keyOf, opening } from '../view/dialogs.ts';
import type { Scope } from '../view/scope.ts';
import { healthMessageOf } from './healthMessage.ts';
import { Commit, RunStatus } from './RunStatus.tsx';
import { TriggerButton } from './triggers.tsx';

export function columnsFor(scope: Scope): Column<GitJobRowFragment, GitJobColumn>[] {
  return [
    {
      title: 'Name',
      width: 'minmax(120px, 3fr)',
      sortBy: ['NAMESPACE', 'NAME'],
      cell: (gitJob) => (
        <Link to={opening('gitjob', keyOf(gitJob))}>
          <span class="quiet">{gitJob.namespace}/</span>
          <b>{gitJob.name}</b>
        </Link>
      ),
    },
    ...clusterColumn(scope),
    { title: 'Health', width: 'minmax(150px, 5fr)', sortBy: ['_HEALTH'], cell: (gitJob) => <Health gitJob={gitJob} /> },
    {
      title: 'Repository',
      width: 'minmax(100px, 4fr)',
      sortBy: ['REPO'],
      cell: ({ repo }) => <Clipped text={repo || '–'} />,
    },
    {
      title: 'Branch',
      width: 'minmax(70px, 1.5fr)',
      sortBy: ['BRANCH', 'REVISION'],
      cell: ({ branch, revision }) => <Clipped text={revision ? `at ${revision}` : branch || '–'} />,
    },
    { title: 'Commit', width: '78px', cell: ({ commit }) => <Commit commit={commit} /> },
    {
      title: 'Run',
      width: '172px',
      sortBy: ['RUN_PHASE'],
      cell: ({ run, _health }) => (run ? <RunStatus run={run} muted={_health === 'FAILED'} /> : '–'),
    },
    {
      title: 'Age',
      width: '52px',
      sortBy: ['CREATED_AT'],
      showsAge: true,
      cell: ({ createdAt }) => createdAt && <Age since={createdAt} />,
    },
    { title: 'Actions', width: '96px', cell: (gitJob) => <TriggerButton gitJob={gitJob} /> },
  ];
}

function Health({ gitJob }: { gitJob: GitJobRowFragment }): JSX.Element {
  const { _health, repo } = gitJob;
  const whole = healthMessageOf(gitJob);
  // The next column has the repository's address. Git's errors repeat it, which would push the cause out of view.
  const message = repo?.includes(':') ? whole?.replaceAll(repo, '…') : whole;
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
