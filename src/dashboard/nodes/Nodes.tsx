import type { JSX } from 'preact';
import { useLive } from '../api/useLive.ts';
import {
  NodeCountsDocument,
  NodesDocument,
  NodeTotalDocument,
  type NodeTotalSubscriptionVariables,
  NodeUseDocument,
  type NodeWhere,
} from '../generated/operations.ts';
import { countOf, type Filter } from '../list/Counts.tsx';
import { List } from '../list/List.tsx';
import { allOf, searchFor } from '../list/searchTerms.ts';
import { useView } from '../list/useView.ts';
import { HEALTH, HEALTHS } from '../ui/health.ts';
import { useOpenDialog } from '../view/dialogs.ts';
import type { Scope } from '../view/scope.ts';
import { columnsFor } from './columns.tsx';
import { DrainDialog } from './drain/DrainDialog.tsx';
import { NodeDialog } from './NodeDialog.tsx';
import { CORDONED, NOT_READY } from './NodeStatus.tsx';
import { UseNote } from './Usage.tsx';

const FILTERS = {
  notReady: { ...NOT_READY, where: { ready: { eq: false } } },
  pressure: { label: 'Under pressure', tone: 'warn', where: { pressure: { contains: 'Pressure' } } },
  cordoned: { ...CORDONED, where: { schedulable: { eq: false } } },
} satisfies Record<string, Filter<NodeWhere>>;

/** A Node that is ready is counted under its health, as its row shows it. */
const BY_HEALTH = HEALTHS.map((eq) => ({ ...HEALTH[eq], where: { ready: { eq: true }, _health: { eq } } }));

/** The condition behind a label, which is also what its words mean in a search. */
function meaningsOf(label = ''): NodeWhere[] {
  const folded = (text: string): string => text.toLowerCase().replace(' ', '');
  return [...Object.values(FILTERS), ...BY_HEALTH]
    .filter((filter) => folded(filter.label) === folded(label))
    .map(({ where }) => where);
}

export function Nodes({ scope }: { scope: Scope }): JSX.Element {
  const columns = columnsFor(scope);
  const view = useView('nodes', columns);
  const { search, conditions } = searchFor(view.search, meaningsOf);
  const found = (...more: NodeWhere[]): NodeTotalSubscriptionVariables => ({
    ...scope.listArguments,
    search,
    where: allOf([...conditions, ...more]),
  });
  const listed = useLive(NodesDocument, { ...found(...meaningsOf(view.filter)), ...view.page });
  const page = listed.data?.list;
  const names = page?.items.map(({ name }) => name).sort();
  const use = useLive(NodeUseDocument, names?.length ? { ...scope.listArguments, names } : undefined);
  const samples = use.data?.nodes?.items ?? [];
  const items = page?.items.map((node) => ({ ...samples.find(({ id }) => id === node.id), ...node })) ?? [];
  const answer = { ...listed, data: { list: page ? { ...page, items } : null } };
  // Where nothing is measured, the note says why, and the other columns get the room.
  const isUnmeasured =
    Boolean(use.errors || use.extensions?.warnings) && samples.every(({ cpuUsed }) => cpuUsed === null);
  const shown = columns.filter(({ title }) => !isUnmeasured || !title.endsWith(' used') || title === view.sort?.title);
  const groups = useLive(NodeCountsDocument, found()).data?.nodes;
  const underPressure = useLive(NodeTotalDocument, found(FILTERS.pressure.where)).data?.nodes;
  const ofReady = groups?.ready && (groups.ready.find(({ value }) => value === true)?.health ?? []);
  const counts = [
    { ...FILTERS.notReady, count: countOf(groups?.ready, false) },
    { ...FILTERS.pressure, count: underPressure?.totalCount },
    { ...FILTERS.cordoned, count: countOf(groups?.schedulable, false) },
    ...HEALTHS.map((each) => ({ ...HEALTH[each], count: countOf(ofReady, each) })),
  ];
  const { dialog, key } = useOpenDialog(scope.home);
  return (
    <>
      <List
        title="Nodes"
        empty="There are no Nodes."
        columns={shown}
        note={<UseNote answer={use} />}
        {...{ scope, counts, view, answer }}
      />
      {dialog === 'node' && <NodeDialog key={JSON.stringify(key)} target={key} />}
      {dialog === 'drain' && <DrainDialog key={JSON.stringify(key)} target={key} />}
    </>
  );
}
