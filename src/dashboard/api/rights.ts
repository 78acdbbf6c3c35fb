// What the caller may do, to disable actions beforehand. The API server still decides, so while an answer is unknown
// the action stays enabled.
import { CanDocument, NamespacesDocument, WritableDocument } from '../generated/operations.ts';
import { usePolled } from './usePolled.ts';

export interface Check {
  cluster: string;
  verb: string;
  resource: string;
  namespace: string;
  name: string;
}

/** Why the caller may not take an action that needs all of these rights. Undefined if they may. */
export function useRefusal(checks: Check[]): string | undefined {
  const refused = usePolled(JSON.stringify(checks), async (ask) => {
    for (const { name, ...inNamespace } of checks) {
      // Most rights cover a namespace, and that answer serves all of its rows.
      if ((await ask(CanDocument, inNamespace))?.can !== false) continue;
      if ((await ask(CanDocument, { ...inNamespace, name }))?.can === false) return inNamespace;
    }
    return null;
  });
  return refused ? `You may not ${refused.verb} ${refused.resource} in ${refused.namespace}.` : undefined;
}

/** The namespaces in which the caller has a right, in any of these clusters. Undefined until one of them answers. */
export function useNamespaces(clusters: string[], resource: string, verb: string): string[] | undefined {
  return usePolled(JSON.stringify([clusters, resource, verb]), async (ask) => {
    const answers = await Promise.all(clusters.map((cluster) => ask(NamespacesDocument, { cluster, resource, verb })));
    const known = answers.map((answer) => answer?.viewer?.namespaces).filter((namespaces) => namespaces != null);
    return known.length > 0 ? [...new Set(known.flat())].sort() : undefined;
  });
}

/** Whether the caller lacks a right in every namespace of these clusters. A cluster-wide right may come with no names. */
export function useIsAllowedNowhere(clusters: string[], resource: string, verb: string): boolean {
  const namespaces = useNamespaces(clusters, resource, verb);
  const everywhere = usePolled(JSON.stringify(['everywhere', clusters, resource, verb]), async (ask) => {
    const answers = clusters.map((cluster) => ask(CanDocument, { cluster, resource, verb, namespace: '' }));
    return (await Promise.all(answers)).some((answer) => answer?.can);
  });
  return namespaces?.length === 0 && everywhere === false;
}

/** Why nobody may write this kind through this gateway. Undefined if it takes writes. */
export function useReadOnly(resource: string): string | undefined {
  const kinds = usePolled('writable', async (ask) => (await ask(WritableDocument, {}))?.resources);
  return kinds?.some(({ plural, writable }) => plural === resource && !writable)
    ? 'This gateway is read-only.'
    : undefined;
}
