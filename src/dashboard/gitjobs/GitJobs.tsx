import { useState } from 'preact/hooks';
import { useLive } from '../api/useLive.ts';
import { type GitJobColumn, GitJobCountsDocument, GitJobsDocument, type GitJobWhere } from '../generated/operations.ts';
import type { Count } from '../list/Counts.tsx';
import { List } from '../list/List.tsx';
import { containing } from '../list/Search.tsx';
import { useView } from '../list/useView.ts';
import { CreateDialog } from './CreateDialog.tsx';
import { columns, type Key } from './columns.tsx';
import { RunDialog } from './RunDialog.tsx';
import { countsOf } from './statuses.ts';

export function GitJobs() {
  const view = useView<GitJobColumn, Count<GitJobWhere>>();
  const found = searchFor(view.search);
  const answer = useLive(GitJobsDocument, { where: { ...found, ...view.filter?.where }, ...view.page });
  const counts = countsOf(useLive(GitJobCountsDocument, { where: found }).data?.gitJobs);
  const [creating, setCreating] = useState(false);
  const [opened, setOpened] = useState<Key | undefined>(undefined);
  return (
    <>
      <List
        title="GitJobs"
        empty="There are no GitJobs in the namespaces that you may list and watch."
        columns={columns(setOpened)}
        {...{ counts, view, answer }}
        actions={
          <button type="button" class="primary" onClick={() => setCreating(true)}>
            New GitJob
          </button>
        }
      />
      {creating && <CreateDialog onClose={() => setCreating(false)} />}
      {opened && <RunDialog {...opened} onClose={() => setOpened(undefined)} />}
    </>
  );
}

/** `ci/site`, as the list shows it, finds that GitJob too. */
function searchFor(text: string): GitJobWhere {
  const anywhere = containing(text, ['namespace', 'name', 'repo', 'branch', 'commit']);
  const [, namespace, name] = /^(.+)\/(.*)$/.exec(text.toLowerCase()) ?? [];
  return namespace ? { or: [anywhere, { namespace: { eq: namespace }, name: { startsWith: name } }] } : anywhere;
}
