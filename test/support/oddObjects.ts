// Objects of any kind, made from its schema: many plain ones, and for each list or map one in which that is very long.

const [LONG, PLAIN_COUNT, MAX_DEPTH, FIELDS_OF_ITEM] = [2500, 1000, 2, 8];

/** Gives the objects, and paths to values in the long lists. The odd ones are in the namespace `odd`. */
export function oddObjects(kind) {
  const places = [...collectionsIn(kind.shape, [])];
  const make = (namespace, name) => ({
    apiVersion: kind.group ? `${kind.group}/${kind.version}` : kind.version,
    kind: kind.kind,
    metadata: {
      name,
      uid: `${namespace}-${name}`,
      labels: { team: name.at(-1) },
      ...(kind.namespaced && { namespace }),
    },
    spec: { nodeName: 'odd-0' },
  });
  const plain = Array.from({ length: PLAIN_COUNT }, (_, n) => make('plain', `plain-${n}`));
  const odd = places.map(({ path, shape }, n) => {
    const object = make('odd', `odd-${n}`);
    const holder = path.slice(0, -1).reduce((parent, key) => (parent[key] ??= {}), object);
    holder[path.at(-1)] = sample(shape, 0, LONG);
    return object;
  });
  const paths = places.flatMap(({ path, shape }) => {
    const [item] = shape.form === 'list' ? sample(shape, 0, 1) : [];
    const keys = typeof item === 'object' ? Object.keys(item).slice(0, 3) : [];
    return keys.length > 0 ? keys.map((key) => [...path, key].join('.')) : path.join('.');
  });
  return { objects: [...plain, ...odd], names: odd.map(({ metadata }) => metadata.name), paths };
}

function* collectionsIn(shape, path) {
  if (shape.form === 'list' || shape.form === 'map') yield { path, shape };
  else if (shape.form === 'object' && path.length < MAX_DEPTH)
    for (const [key, field] of shape.fields) yield* collectionsIn(field.shape, [...path, key]);
}

/** `serial` makes the texts and numbers of one item differ from those of the next. */
function sample(shape, serial, length) {
  const items = (item) => Array.from({ length }, (_, n) => sample(item, serial + n, 1));
  if (shape.form === 'list') return items(shape.items);
  if (shape.form === 'map') return Object.fromEntries(items(shape.values).map((value, n) => [`k${n}`, value]));
  if (shape.form === 'object') {
    const scalars = [...shape.fields].filter(([, field]) => field.shape.form === 'scalar').slice(0, FIELDS_OF_ITEM);
    return Object.fromEntries(scalars.map(([key, field]) => [key, sample(field.shape, serial, 1)]));
  }
  const values = { Boolean: serial % 2 === 0, DateTime: '2030-01-01T00:00:00Z', String: `v${serial}`, Quantity: '1m' };
  return values[shape.scalar] ?? serial;
}
