import type { JSX } from 'preact';
import { useMayFollow, useNamespaces } from '../api/rights.ts';
import { useLive } from '../api/useLive.ts';
import { GitJobCountsDocument, GitJobsDocument } from '../generated/operations.ts';
import { countOf } from '../list/Counts.tsx';
import { List } from '../list/List.tsx';
import { allOf } from '../list/searchTerms.ts';
import { useView } from '../list/useView.ts';
import { Action } from '../ui/Action.tsx';
import { HEALTH, HEALTHS } from '../ui/health.ts';
import { navigate, useAddress } from '../view/address.ts';
import { opening, useOpenDialog } from '../view/dialogs.ts';
import { Picker } from '../view/Picker.tsx';
import { ALL, type Scope } from '../view/scope.ts';
import { columnsFor } from './columns.tsx';
import { CreateDialog } from './form/CreateDialog.tsx';
import { isOfGitJob, OpenGitJob } from './OpenGitJob.tsx';
import { GITJOBS, useRefusalToCreate } from './rights.ts';
import { useSearch } from './search.ts';

export function GitJobs({ scope }: { scope: Scope }): JSX.Element {
  const columns = columnsFor(scope);
  const view = useView('gitjobs', columns);
  const namespace = useAddress().get('namespace') ?? undefined;
  const { search, conditions } = useSearch(view.search, scope, namespace);
  const found = { ...scope.listArguments, namespace, search, where: allOf(conditions) };
  const health = HEALTHS.find((each) => HEALTH[each].label === view.filter);
  const where = allOf([...conditions, health && { _health: { eq: health } }]);
  const answer = useLive(GitJobsDocument, { ...found, where, ...view.page });
  const groups = useLive(GitJobCountsDocument, found).data?.gitJobs?.health;
  const counts = HEALTHS.map((each) => ({ ...HEALTH[each], count: countOf(groups, each) }));

  const mayFollow = useMayFollow(scope.chosen === ALL ? scope.reachable : [], GITJOBS, namespace);
  const refusing = scope.reachable.filter((_, at) => mayFollow[at] === false);
  const listable = useNamespaces(scope.reachable, GITJOBS, 'list') ?? [];
  const options = [{ value: '', label: 'All namespaces' }, ...listable.map((value) => ({ value, label: value }))];
  const mayNotCreate = useRefusalToCreate(scope.reachable);
  const { dialog, key, run } = useOpenDialog(scope.home);
  return (
    <>
      <List
        title="GitJobs"
        empty={`There are no GitJobs ${namespace ? `in ${namespace}` : 'in the namespaces'} that you may list and watch.`}
        {...{ scope, columns, counts, view, answer, refusing }}
        picker={<Picker label="Namespace" parameter="namespace" value={namespace ?? ''} options={options} />}
        action={
          <Action class="primary" refusal={mayNotCreate} onPress={() => navigate(opening('new'))}>
            New GitJob
          </Action>
        }
      />
      {dialog === 'new' && <CreateDialog scope={scope} namespace={namespace} />}
      {isOfGitJob(dialog) && <OpenGitJob key={JSON.stringify(key)} target={key} {...{ dialog, run }} />}
    </>
  );
}
