// What a page far into a list, and a list over many kinds, cost in the gateway's CPU time.
import { mediansInTurn, repeat } from './measure.mjs';
import { SCREEN_KINDS } from './screens.mjs';
import { startGateway, using } from './servers.mjs';

const KINDS = [
  'pods,nodes,gitjobs.gitjob.cattle.io,jobs.batch,events,namespaces,configmaps,serviceaccounts,persistentvolumeclaims',
  SCREEN_KINDS,
  ...['roles', 'rolebindings', 'clusterroles', 'clusterrolebindings'].map(
    (each) => `${each}.rbac.authorization.k8s.io`,
  ),
].flatMap((list) => list.split(','));
const SHOWN = '{ totalCount items { name _health _updatedAt } }';
/** CPU time is counted in hundredths of a second, so each figure is taken over at least this much of it. */
const SAMPLE_MS = 500;

let serial = 0;

async function cpuPerRequest(gateway, query) {
  // The variable is not used, and only keeps the whole answer from being reused.
  const ask = () => gateway.data(query, { unused: serial++ });
  await repeat(100, ask);
  const before = gateway.cpuMs();
  let count = 0;
  for (; gateway.cpuMs() - before < SAMPLE_MS; count++) await ask();
  return (gateway.cpuMs() - before) / count;
}

export function listCosts(plane, { pods }) {
  return using(startGateway(plane, '--resources', KINDS.join()), async (gateway) => {
    const { resources } = await gateway.data('{ resources { group plural listField } }');
    const lists = resources
      .filter(({ group, plural }) => KINDS.includes(group ? `${plural}.${group}` : plural))
      .map(({ listField }) => `${listField}(first: 50) ${SHOWN}`);
    if (lists.length !== KINDS.length) throw new Error(`Only ${lists.length} of ${KINDS.length} kinds are served.`);
    const offset = Math.round((pods * 2) / 3);
    const sorted = 'orderBy: [{ field: RESTARTS, direction: DESC }]';
    const { far } = await gateway.data(`{ far: pods(first: 50, offset: ${offset}, ${sorted}) { items { name } } }`);
    if (far.items.length !== 50) throw new Error(`The page at ${offset} has ${far.items.length} pods.`);
    const cost = (fields) => () => cpuPerRequest(gateway, `{ ${fields} }`);
    const costs = await mediansInTurn({
      first: cost(`pods(first: 50) ${SHOWN}`),
      far: cost(`pods(first: 50, offset: ${offset}) ${SHOWN}`),
      sortedFirst: cost(`pods(first: 50, ${sorted}) ${SHOWN}`),
      sortedFar: cost(`pods(first: 50, offset: ${offset}, ${sorted}) ${SHOWN}`),
      objects: cost(`objects(resources: ${JSON.stringify(KINDS)}, first: 50) ${SHOWN}`),
      lists: cost(lists.join(' ')),
    });
    return { ...costs, offset, kinds: KINDS.length };
  });
}
