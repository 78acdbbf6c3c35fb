import { createContext } from 'preact';
import { useRef } from 'preact/hooks';
import { UNDER_CLUSTER } from '../api/addresses.ts';
import { useLive } from '../api/useLive.ts';
import { ClustersDocument, type ClustersSubscription } from '../generated/operations.ts';
import { useAddress } from './address.ts';
import { shortName } from './clusterNames.ts';

export const ALL = '*';

/** The clusters that the page is looking at. */
export interface Scope {
  served: { name: string; reachable: boolean }[];
  home: string;
  /** What the page calls a cluster. */
  labelOf(cluster: string): string;
  /** Whether there is a choice of clusters. If not, the page does not mention them. */
  several: boolean;
  /** A cluster's name, or ALL. */
  chosen: string;
  /** The chosen clusters that can be asked about rights without a wait. */
  reachable: string[];
  /** The chosen clusters from which the gateway is missing updates. Empty when there is no choice of clusters. */
  stale: string[];
  /** For a list. One cluster that fails is an error; among all, it is left out and reported. */
  listArguments: { clusters: string[]; partial: boolean };
}

/** For whatever names a cluster. */
export const CurrentScope = createContext<Scope | undefined>(undefined);

/** Undefined until the gateway has said which clusters it serves. */
export function useScope(): Scope | undefined {
  const address = useAddress();
  // The last good answer outlasts an error, which would otherwise close every dialog.
  const known = useRef<ClustersSubscription['clusters']>(null);
  known.current = useLive(ClustersDocument, {}).data?.clusters ?? known.current;
  const served = known.current;
  if (!served) return undefined;
  const home = served.find((cluster) => cluster.home)?.name;
  const usual = home === undefined || (served.length > 1 && !UNDER_CLUSTER) ? ALL : home;
  const chosen = address.get('cluster') ?? usual;
  const several = served.length > 1 || chosen !== home;
  const inView = served.filter(({ name }) => [ALL, name].includes(chosen));
  return {
    served,
    home: home ?? '',
    labelOf: (cluster) =>
      shortName(
        cluster,
        served.map(({ name }) => name),
      ),
    several,
    chosen,
    reachable: inView.filter(({ reachable }) => reachable).map(({ name }) => name),
    stale: inView.filter(({ staleSince }) => several && staleSince).map(({ name }) => name),
    listArguments: { clusters: [chosen], partial: chosen === ALL },
  };
}
