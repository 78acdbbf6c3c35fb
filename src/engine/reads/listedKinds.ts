/** The kinds that a list reads: its own, or for `objects` those that `resources` names. */
import { badArgument, GateError, messageOf } from '../../base/errors.ts';
import { isAnyKind } from '../../model/anyKind.ts';
import type { Kind } from '../../model/kind.ts';
import { isPattern, Selection } from '../../model/selection.ts';
import type { ListArguments } from '../../query/listQuery.ts';
import type { Execution } from '../execution.ts';
import type { Session } from '../session.ts';

export interface ListedKinds {
  kinds: readonly Kind[];
  /** Those that only a pattern such as `all` matched. A cluster that lacks one simply has none of it. */
  optional?: ReadonlySet<Kind>;
  /** Set for a list over several kinds. Throws if a pattern may match kinds of this cluster that are not in `kinds`. */
  requireComplete?(session: Session): Promise<void>;
}

/** Looking at one kind for one entry of `resources`, in comparisons. */
const MATCH_COST = 4;

export function listedKinds(execution: Execution, kind: Kind, args: ListArguments): ListedKinds {
  if (!isAnyKind(kind)) return { kinds: [kind] };
  const { named, optional, patterns } = selectKinds(execution, args.resources ?? []);
  const inNamespaces = args.namespace != null || args.namespaces != null;
  return {
    kinds: [...named, ...optional].filter(({ namespaced }) => namespaced || !inNamespaces),
    optional: new Set(optional),
    async requireComplete(session) {
      if (patterns.entries.length === 0) return;
      await session.kinds.starting;
      const unknown = session.kinds.whyUnknown(patterns);
      if (unknown) throw unknown;
      const { model, latestModel } = execution;
      const isNew = (each: Kind): boolean => !model.named(each.resource) && patterns.includes(each);
      if (latestModel !== model && latestModel.kinds.some((each) => isNew(each) && session.kinds.has(each)))
        throw new GateError('UNAVAILABLE', 'Further kinds have just been found. Ask again.');
    },
  };
}

export interface SelectedKinds {
  named: Kind[];
  /** Those that only `patterns` match. */
  optional: Kind[];
  patterns: Selection;
}

/** The served kinds that an argument `resources` names, as `--resources` does or as REST paths do. */
export function selectKinds(execution: Execution, resources: readonly string[]): SelectedKinds {
  const { model, account } = execution;
  if (resources.length === 0)
    throw badArgument('resources', 'must name a kind, such as pods or deployments.apps, or all');
  account.scan(resources.length * model.kinds.length * MATCH_COST);
  const { entries } = selectionOf(resources.map((entry) => entry.trim()));
  const named = new Set<Kind>();
  for (const entry of entries) {
    const selection = new Selection([entry]);
    const kind = model.named(entry) ?? model.kinds.find((each) => selection.includes(each));
    if (!kind) throw notServed(execution, entry, selection);
    if (!isPattern(entry)) named.add(kind);
  }
  const patterns = new Selection(entries.filter(isPattern));
  const optional = model.kinds.filter((kind) => !named.has(kind) && patterns.includes(kind));
  return { named: [...named], optional, patterns };
}

function selectionOf(entries: readonly string[]): Selection {
  try {
    return new Selection(entries.map((entry) => entry.slice(0, 512)));
  } catch (error) {
    throw badArgument('resources', messageOf(error));
  }
}

/** A kind whose API cannot be read at the moment is not known either, which is no mistake of the caller's. */
function notServed(execution: Execution, entry: string, selection: Selection): GateError {
  return (
    execution.session().kinds.whyUnknown(selection) ?? badArgument('resources', execution.model.whyNotServed(entry))
  );
}
