import { UNDER_CLUSTER } from '../api/addresses.ts';
import { usePolled } from '../api/usePolled.ts';
import { ClustersDocument } from '../generated/operations.ts';
import { useAddress } from './address.ts';

export const ALL = '*';

/** The clusters that the page is looking at. */
export interface Scope {
  served: { name: string; reachable: boolean }[];
  home: string;
  /** Whether there is a choice of clusters. If not, the page does not mention them. */
  several: boolean;
  /** A cluster's name, or ALL. */
  chosen: string;
  /** The chosen clusters that can be asked about rights without a wait. */
  reachable: string[];
  /** For a list. One cluster that fails is an error; among all, it is left out and reported. */
  listArguments: { clusters: string[]; partial: boolean };
}

/** Undefined until the gateway has said which clusters it serves. */
export function useScope(): Scope | undefined {
  const address = useAddress();
  const served = usePolled('clusters', async (ask) => (await ask(ClustersDocument, {}))?.clusters ?? undefined);
  if (!served) return undefined;
  const home = served.find((cluster) => cluster.home)?.name;
  const usual = home === undefined || (served.length > 1 && !UNDER_CLUSTER) ? ALL : home;
  const chosen = address.get('cluster') ?? usual;
  return {
    served,
    home: home ?? '',
    several: served.length > 1 || chosen !== home,
    chosen,
    reachable: served
      .filter(({ name, reachable }) => reachable && [ALL, name].includes(chosen))
      .map(({ name }) => name),
    listArguments: { clusters: [chosen], partial: chosen === ALL },
  };
}
