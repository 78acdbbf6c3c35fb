// Real screens, each beside the plain page of the same run.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { seededRandom } from '../test/support/random.ts';
import { whileChanging } from './data.mjs';
import { mediansInTurn, msOf, rate } from './measure.mjs';
import { podKey } from './objects.mjs';
import { OURS, pageRate } from './queries.mjs';
import { startFloor, using } from './servers.mjs';
import { wrkRate } from './wrk.mjs';

/** The kinds that the manual's screens need beyond the default set. */
export const SCREEN_KINDS = `deployments.apps,replicasets.apps,statefulsets.apps,daemonsets.apps,cronjobs.batch,services,ingresses.networking.k8s.io`;

export const PODS_BY_RESTARTS = `{ pods(orderBy: [{ field: RESTARTS, direction: DESC }], first: 50) {
  totalCount groupBy(field: STATUS_TEXT) { value count } items { namespace name statusText restarts node { zone } } } }`;

const POD_PAGE = `{ pods(orderBy: [{ field: RESTARTS, direction: DESC }], first: 50) {
  totalCount items { namespace name statusText restarts node { name zone } } } }`;

/** The same, as a code generator and Apollo Client write it. */
const POD_PAGE_GENERATED = `query PodPage($withNode: Boolean!) {
  pods(orderBy: [{ field: RESTARTS, direction: DESC }], first: 50) { totalCount items { ...PodRow __typename } __typename } }
  fragment PodRow on Pod {
    id namespace name statusText restarts node @include(if: $withNode) { id name zone __typename } __typename }`;

const NODE_LOAD = `{ nodes(first: 50) { items { name resource(name: "cpu") { allocatable requested } pods { totalCount } } } }`;

const NODES_FILTERED = `query($below: Float) {
  nodes(where: { ready: { eq: true }, memoryAllocatable: { lt: $below } }, orderBy: [{ field: CPU_ALLOCATABLE, direction: DESC }], first: 50) {
    totalCount groupBy(field: ZONE) { value count } items { name statusText zone cpuAllocatable memoryAllocatable } } }`;

const PODS_BY_NAME = `query($piece: String) {
  pods(where: { name: { contains: $piece } }, orderBy: [{ field: CREATED_AT, direction: DESC }], first: 50) {
    totalCount items { namespace name statusText restarts createdAt } } }`;

const UNHEALTHY_PODS = `{ pods(where: { _health: { ne: READY } }, first: 50) { totalCount items { namespace name _healthMessage } } }`;

let serial = 0;
/** A bound that lets a varying part of the Nodes pass, and that never repeats. */
const newBound = (nodes) => () => ({ below: (32_000_100 + ((++serial * 7919) % (nodes - 100))) * 1024 + serial / 1e6 });

/**
 * Gives a function that returns from 5 to 12 characters out of some pod's name, as typed or pasted into a search box.
 * None comes twice, and each such function returns the same sequence.
 */
export function searchPieces(pods) {
  const typed = new Set();
  const { below } = seededRandom(1);
  return () => {
    for (let tries = 0; tries < 1000; tries++) {
      const { name } = podKey(below(pods));
      const length = 5 + below(8);
      const start = below(name.length - length + 1);
      const piece = name.slice(start, start + length);
      if (typed.size < typed.add(piece).size) return piece;
    }
    throw new Error(`The names of ${pods} pods have no new pieces left after ${typed.size}.`);
  };
}

/** The queries of docs/screens.md by their names. No kubelet runs here, so they ask for no logs. */
function manualScreens() {
  const manual = readFileSync(new URL('../docs/screens.md', import.meta.url), 'utf8');
  return [...manual.matchAll(/^```graphql\n(query (\w+).*?)^```/gms)].map(([, query, name]) => [
    name,
    query.replace(/logs\(.*\)/, ''),
  ]);
}

export function screenRates({ plane, gateway }, size) {
  return whileChanging(plane, size, async () => {
    const page = { first: 50 };
    const newPiece = searchPieces(size.pods);
    const file = join(plane.folder, 'page.json');
    writeFileSync(file, await gateway.text(OURS, page));
    const gzip = { ...gateway.headers, 'accept-encoding': 'gzip' };
    const body = JSON.stringify({ query: OURS, variables: page });
    const byWrk = ({ url, headers }) => wrkRate({ url: `${url}/graphql`, headers, body }, plane.folder);
    const rates = await using(startFloor(plane, file), (floor) =>
      mediansInTurn({
        plain: () => pageRate(gateway, OURS, page),
        floor: () => pageRate(floor, OURS, page),
        plainByWrk: () => byWrk(gateway),
        floorByWrk: () => byWrk(floor),
        gzip: () => rate({ url: `${gateway.url}/graphql`, headers: gzip, body }),
        rest: () => rate({ url: `${gateway.url}/v1/nodes?first=50`, headers: gateway.headers }),
        podsByRestarts: () => pageRate(gateway, PODS_BY_RESTARTS, {}),
        // The variable is not used, and only keeps the whole answer from being reused.
        podsByRestartsAfresh: () => pageRate(gateway, PODS_BY_RESTARTS, () => ({ unused: serial++ })),
        podPage: () => pageRate(gateway, POD_PAGE, {}),
        podPageAfresh: () => pageRate(gateway, POD_PAGE, () => ({ unused: serial++ })),
        podPageGenerated: () => pageRate(gateway, POD_PAGE_GENERATED, () => ({ withNode: true, unused: serial++ })),
        nodeLoad: () => pageRate(gateway, NODE_LOAD, {}),
        nodesFiltered: () => pageRate(gateway, NODES_FILTERED, newBound(size.nodes)),
        podsByName: () => pageRate(gateway, PODS_BY_NAME, () => ({ piece: newPiece() })),
      }),
    );
    const manual = {};
    for (const [name, query] of [['UnhealthyPods', UNHEALTHY_PODS], ...manualScreens()]) {
      const firstMs = await msOf(() => gateway.data(query));
      manual[name] = { firstMs, rate: await pageRate(gateway, query, {}) };
    }
    return { ...rates, manual };
  });
}
