import type { JSX } from 'preact';
import { useNamespaces } from '../api/rights.ts';
import { useLive } from '../api/useLive.ts';
import { GitJobCountsDocument, GitJobsDocument, type GitJobWhere, type Health } from '../generated/operations.ts';
import { countOf } from '../list/Counts.tsx';
import { List } from '../list/List.tsx';
import { useView } from '../list/useView.ts';
import { Action } from '../ui/Action.tsx';
import { HEALTH } from '../ui/health.ts';
import { navigate, useAddress } from '../view/address.ts';
import { opening, useOpenDialog } from '../view/dialogs.ts';
import { Picker } from '../view/Picker.tsx';
import type { Scope } from '../view/scope.ts';
import { columnsFor } from './columns.tsx';
import { CreateDialog } from './form/CreateDialog.tsx';
import { OpenGitJob } from './OpenGitJob.tsx';
import { GITJOBS, useRefusalToCreate } from './rights.ts';
import { searchFor } from './search.ts';

/** A GitJob's own rule always has an answer, so UNKNOWN gets no button. */
const HEALTHS = (Object.keys(HEALTH) as Health[]).filter((each) => each !== 'UNKNOWN');

const allOf = (and: GitJobWhere[]): GitJobWhere | undefined => (and.length > 0 ? { and } : undefined);

export function GitJobs({ scope }: { scope: Scope }): JSX.Element {
  const columns = columnsFor(scope);
  const view = useView('gitjobs', columns);
  const namespace = useAddress().get('namespace') ?? undefined;
  const { search, conditions } = searchFor(view.search);
  const found = { ...scope.listArguments, namespace, search, where: allOf(conditions) };
  const health = HEALTHS.find((each) => HEALTH[each].label === view.filter);
  const where = allOf(health ? [...conditions, { _health: { eq: health } }] : conditions);
  const answer = useLive(GitJobsDocument, { ...found, where, ...view.page });
  const groups = useLive(GitJobCountsDocument, found).data?.gitJobs?.health;
  const counts = HEALTHS.map((each) => ({ ...HEALTH[each], count: countOf(groups, each) }));

  const listable = useNamespaces(scope.reachable, GITJOBS, 'list') ?? [];
  const options = [{ value: '', label: 'All namespaces' }, ...listable.map((value) => ({ value, label: value }))];
  const mayNotCreate = useRefusalToCreate(scope.reachable);
  const { dialog, key, run } = useOpenDialog(scope.home);
  return (
    <>
      <List
        title="GitJobs"
        empty={`There are no GitJobs ${namespace ? `in ${namespace}` : 'in the namespaces'} that you may list and watch.`}
        {...{ scope, columns, counts, view, answer }}
        picker={<Picker label="Namespace" parameter="namespace" value={namespace ?? ''} options={options} />}
        action={
          <Action class="primary" refusal={mayNotCreate} onPress={() => navigate(opening('new'))}>
            New GitJob
          </Action>
        }
      />
      {dialog === 'new' && <CreateDialog scope={scope} namespace={namespace} />}
      {(dialog === 'gitjob' || dialog === 'edit' || dialog === 'trigger' || dialog === 'delete') && (
        <OpenGitJob key={JSON.stringify(key)} target={key} {...{ dialog, run, scope }} />
      )}
    </>
  );
}
