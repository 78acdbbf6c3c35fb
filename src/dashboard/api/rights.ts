// What the caller may do, to disable actions beforehand. The API server still decides, so while an answer is unknown
// the action stays enabled.
import { CanDocument, NamespacesDocument, WritableDocument } from '../generated/operations.ts';
import { type Ask, usePolled } from './usePolled.ts';

export interface Check {
  cluster: string;
  verb: string;
  resource: string;
  namespace: string;
  name: string;
}

/** Why the caller may not write a kind in a way that needs all of these rights. Undefined if they may. */
export function useRefusalToWrite(resource: string, checks: Check[]): string | undefined {
  const refused = usePolled(JSON.stringify(checks), async (ask) => {
    for (const { name, ...inNamespace } of checks) {
      // Most rights cover a namespace, and that answer serves all of its rows.
      if ((await ask(CanDocument, inNamespace))?.can !== false) continue;
      if ((await ask(CanDocument, { ...inNamespace, name }))?.can === false) return inNamespace;
    }
    return null;
  });
  const place = refused?.namespace ? ` in ${refused.namespace}` : '';
  return useReadOnly(resource) ?? (refused ? `You may not ${refused.verb} ${refused.resource}${place}.` : undefined);
}

/** The namespaces in which the caller has a right, in any of these clusters. Undefined until one of them answers. */
export function useNamespaces(clusters: string[], resource: string, verb: string): string[] | undefined {
  return usePolled(JSON.stringify([clusters, resource, verb]), async (ask) => {
    const answers = await Promise.all(clusters.map((cluster) => ask(NamespacesDocument, { cluster, resource, verb })));
    const known = answers.map((answer) => answer?.viewer?.namespaces).filter((namespaces) => namespaces != null);
    return known.length > 0 ? [...new Set(known.flat())].sort() : undefined;
  });
}

/** For each of these clusters, whether the caller may list and watch a kind in this namespace, or else in any. */
export function useMayFollow(clusters: string[], resource: string, namespace = ''): (boolean | undefined)[] {
  const verdicts = usePolled(JSON.stringify([clusters, resource, namespace]), (ask) =>
    Promise.all(
      clusters.map(async (cluster) => {
        const may = (verb: string): Promise<boolean | undefined> =>
          maySomewhere(ask, { cluster, resource, verb, namespace });
        return (await may('list')) && may('watch');
      }),
    ),
  );
  return verdicts ?? [];
}

/** Whether the caller lacks a right in every namespace of those of these clusters that answer. */
export function useIsAllowedNowhere(clusters: string[], resource: string, verb: string): boolean {
  const verdicts = usePolled(JSON.stringify([clusters, resource, verb]), (ask) =>
    Promise.all(clusters.map((cluster) => maySomewhere(ask, { cluster, resource, verb, namespace: '' }))),
  );
  return verdicts?.includes(false) === true && !verdicts.includes(true);
}

/** An empty namespace means any. A cluster-wide right may come with no names of namespaces, so it is asked for first. */
async function maySomewhere(ask: Ask, { namespace, ...right }: Omit<Check, 'name'>): Promise<boolean | undefined> {
  const can = (await ask(CanDocument, { ...right, namespace }))?.can ?? undefined;
  if (can !== false || namespace) return can;
  const namespaces = (await ask(NamespacesDocument, right))?.viewer?.namespaces;
  return namespaces ? namespaces.length > 0 : undefined;
}

/** Whether the caller is known to see a kind's objects in all namespaces. */
export function useSeesAll(cluster: string, resource: string): boolean {
  const seesAll = usePolled(JSON.stringify([cluster, resource]), async (ask) => {
    const answers = ['list', 'watch'].map((verb) => ask(CanDocument, { cluster, resource, verb, namespace: '' }));
    return (await Promise.all(answers)).every((answer) => answer?.can);
  });
  return seesAll === true;
}

/** Why nobody may write this kind through this gateway. Undefined if it takes writes. */
export function useReadOnly(resource: string): string | undefined {
  const kinds = usePolled('writable', async (ask) => (await ask(WritableDocument, {}))?.resources);
  if (!kinds?.some(({ plural, writable }) => plural === resource && !writable)) return undefined;
  return kinds.some(({ writable }) => writable)
    ? `This gateway does not write ${resource}. Start it with --writable ${resource}.`
    : 'This gateway is read-only.';
}
