// The real engine over stores that a test writes itself, with rights from a table. Nothing here stands in for an API
// server: a read that would need one fails.
import { reservedNames } from '../../src/api/graphql/schema/extensions.ts';
import { ChangeSignal } from '../../src/base/changeSignal.ts';
import { DEFAULT_LIMITS } from '../../src/base/limits.ts';
import { Collection } from '../../src/cluster/cache/collection.ts';
import { Store } from '../../src/cluster/cache/store.ts';
import { Execution } from '../../src/engine/execution.ts';
import { CLUSTER } from '../../src/kube/object.ts';
import { buildModel } from '../../src/model/model.ts';
import { Selection } from '../../src/model/selection.ts';
import { BUILT_IN_PLUGINS } from '../../src/plugins/index.ts';

/** The default set's model, in which pods also have the column `tag`: the label of this name. */
export function modelWithTag(label) {
  const tag = { name: 'tag', type: 'String', value: ({ metadata }) => metadata.labels?.[label] };
  return buildModel({
    definitions: [...BUILT_IN_PLUGINS, { group: '', plural: 'pods', columns: [tag] }],
    reservedNames: reservedNames(BUILT_IN_PLUGINS),
    sources: [],
    writable: new Selection([]),
  });
}

export function memoryEngine(names, model, limits = {}) {
  let version = 0;
  const clusters = new Map(names.map((name) => [name, memoryCluster(name, names.length > 1)]));
  const engine = {
    model,
    limits: { ...DEFAULT_LIMITS, ...limits },
    topology: new ChangeSignal(),
    clusters: { all: () => [...clusters.values()], get: (name) => clusters.get(name) },
    store: (cluster, plural) => clusters.get(cluster).cache.open({ plural }).store,
    execution: (caller, streaming = false) =>
      new Execution(engine, { caller, model: engine.model, streaming, signal() {} }),
    /** A caller whose `rights` are texts such as `prod/pods/shop`, or `prod/pods/` for all namespaces. */
    caller(id, rights) {
      const on = ({ name }) => {
        const known = ({ resource, namespace = '' }) => caller.rights.has(`${name}/${resource}/${namespace}`);
        return { known, may: async (check) => known(check), username: async () => id };
      };
      const caller = { id, home: names[0], rights: new Set(rights), reaches: () => true, confirm() {}, on };
      return caller;
    },
    put(cluster, plural, object) {
      const metadata = { ...object.metadata, resourceVersion: String(++version) };
      engine.store(cluster, plural).put({ ...object, metadata, [CLUSTER]: cluster }, 100);
    },
    /** Replaces a store's contents with what `edit` makes of them, as after a new list. */
    relist(cluster, plural, edit) {
      const store = engine.store(cluster, plural);
      const objects = store.objects.successor();
      for (const object of edit(store.objects.all())) objects.put(object);
      store.replace(objects, String(++version));
    },
  };
  return engine;
}

function memoryCluster(name, inFleet) {
  const kinds = new Map();
  function open({ plural }) {
    if (!kinds.has(plural)) {
      const store = new Store((error) => process.nextTick(() => Promise.reject(error)));
      store.replace(new Collection(), '0');
      kinds.set(plural, { store, writes: { none: true } });
    }
    return kinds.get(plural);
  }
  const catalog = { sourceOf() {}, failedApis: [], whyIncomplete() {} };
  return { name, inFleet, cache: { open, peek: open }, catalog, reachability: { changes: new ChangeSignal() } };
}

export const NAMESPACES = ['a', 'a-b', 'b', 'c'];

/** Random pods and Nodes, with few enough names and values that events often hit the same object, or tie. */
export function randomObjects({ below, pick }, { pods, nodes }) {
  const nodeName = () => `node-${below(nodes)}`;
  const metadata = (name) => ({
    name,
    uid: `${name}-${below(30) === 0 ? 'again' : ''}`,
    creationTimestamp: `2030-01-${10 + below(20)}T00:00:00Z`,
    labels: { team: pick(['web', 'db', 'ml']), ...(below(2) && { tier: pick(['front', 'back']) }) },
  });
  return {
    pods() {
      const [namespace, own] = [pick(NAMESPACES), metadata(`pod-${below(pods / NAMESPACES.length)}`)];
      const container = () => ({ image: pick(['nginx', 'redis']), resources: { requests: { cpu: `${below(9)}00m` } } });
      return {
        metadata: { ...own, namespace, uid: `${namespace}/${own.uid}` },
        spec: { nodeName: nodeName(), containers: [container(), container()] },
        status: { phase: pick(['Running', 'Running', 'Failed']), containerStatuses: [{ restartCount: below(12) }] },
      };
    },
    nodes: () => ({ metadata: metadata(nodeName()), status: { allocatable: { cpu: `${4 << below(3)}` } } }),
  };
}
