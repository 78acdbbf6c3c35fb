import { ref } from './cluster.ts';

/** For each kind, a change of the spec that raises the generation and does nothing else. */
const FILLERS = {
  CronJob: (count) => ({ startingDeadlineSeconds: count }),
  Deployment: (count) => ({ revisionHistoryLimit: count }),
  GitJob: (count) => ({ syncInterval: count }),
  GitRepo: (count) => ({ filler: count }),
  ReplicaSet: (count) => ({ minReadySeconds: count }),
  Wide: (count) => ({ filler: `${count}` }),
};

/**
 * Brings recorded objects back at their recorded generations, owners first, in a new namespace where no controller acts.
 * The API server chooses uids and resourceVersions, so `idOf` puts the new ones into a recorded run id.
 */
export async function restore(cluster, objects) {
  const namespace = await cluster.namespace('restored', { frozen: true });
  const renamed = new Map();
  const moved = (json) => json.replace(/(?<=")[\w-]+(?=\\?")/g, (word) => renamed.get(word) ?? word);
  const movedValue = (value) => value && JSON.parse(moved(JSON.stringify(value)));
  const places = [];

  for (const { apiVersion, kind: kindName, metadata, status, ...content } of objects) {
    const kind = ref(apiVersion, kindName, `${kindName.toLowerCase()}s`);
    const { name, labels, annotations, finalizers, ownerReferences, generation = 1 } = metadata;
    const key = { namespace, name };
    // A Job's selector holds its uid, and only the API server may set it without this.
    if (kindName === 'Job') content.spec = { ...content.spec, manualSelector: true };
    const filler = (count) => (generation > 1 ? FILLERS[kindName](1000 + count) : {});
    const created = await cluster.create(kind, {
      ...content,
      metadata: { ...key, labels, annotations, finalizers, ownerReferences: movedValue(ownerReferences) },
      spec: content.spec && { ...content.spec, ...filler(1) },
    });
    renamed.set(metadata.uid, created.metadata.uid);
    for (let count = 2; count < generation; count++) await cluster.patch(kind, key, { spec: filler(count) });
    const unfilled = Object.keys(filler(0)).map((field) => [field, content.spec[field] ?? null]);
    const { metadata: written } = await cluster.patch(kind, key, {
      metadata: { annotations: movedValue(annotations) },
      spec: content.spec && Object.fromEntries(unfilled),
    });
    if (kindName === 'Secret') renamed.set(metadata.resourceVersion, written.resourceVersion);
    if (status) await cluster.patch(kind, key, { status }, 'status');
    if (metadata.deletionTimestamp) await cluster.delete(kind, key);
    places.push([kind, key]);
  }

  return {
    namespace,
    idOf(id) {
      const [run, ...rest] = id.split('.');
      const parts = JSON.parse(moved(Buffer.from(run, 'base64url').toString()));
      // The namespace follows the version in a GitJob's id, and the resource in any other.
      parts[parts[0] === 1 ? 1 : 2] = namespace;
      return [Buffer.from(JSON.stringify(parts)).toString('base64url'), ...rest].join('.');
    },
    /** The objects' resourceVersions now, to show that nothing has written to them. */
    versions: () => Promise.all(places.map(async (place) => (await cluster.get(...place)).metadata.resourceVersion)),
  };
}
