import { stringify } from 'yaml';

/** The `cluster` and `user` entries of one context, as a kubeconfig spells them. */
export interface ContextEntries {
  cluster: object;
  user: object;
}

/** A kubeconfig with these contexts, by name. The first is the current one. */
export function kubeconfigOf(contexts: Record<string, ContextEntries>): string {
  const entries = Object.entries(contexts);
  const config = {
    apiVersion: 'v1',
    kind: 'Config',
    'current-context': entries[0]?.[0],
    contexts: entries.map(([name]) => ({ name, context: { cluster: name, user: name } })),
    clusters: entries.map(([name, { cluster }]) => ({ name, cluster })),
    users: entries.map(([name, { user }]) => ({ name, user })),
  };
  return stringify(config, { aliasDuplicateObjects: false });
}
