// Generated CRDs that are as awkward as the API server allows, each with an object that its schema accepts.
import fc from 'fast-check';
import { crdOf, OPEN } from './crds.ts';

const KEYS = `$ref a.b a-b a_b aB a b B 1st __x _x __typename __proto__ constructor toString hasOwnProperty _extra -Xmx
  é 日本 input Input value name id raw owners events status spec namespace nameField createdAt and true`.split(/\s+/);
const key = fc.oneof({ weight: 8, arbitrary: fc.constantFrom('', ...KEYS) }, fc.string({ maxLength: 4 }));

const leaf = (schema, value) => value.map((sample) => ({ schema, sample }));
const json = fc.constantFrom({}, { 'a.b/c': [1, null, { constructor: 'x' }] }, { $ref: '' });
const leaves = fc.oneof(
  leaf({ type: 'string' }, fc.string()),
  leaf({ type: 'string', enum: ['a-b'] }, fc.constant('a-b')),
  leaf({ type: 'string', format: 'date-time' }, fc.constant('2030-01-02T03:04:05.678+09:00')),
  leaf({ type: 'boolean' }, fc.boolean()),
  leaf({ type: 'integer' }, fc.maxSafeInteger()),
  leaf({ type: 'integer', format: 'int32' }, fc.integer()),
  leaf({ type: 'number' }, fc.constantFrom(0, -1.5, 1e300)),
  leaf({ 'x-kubernetes-int-or-string': true }, fc.constantFrom(0, 80, '80', '25%')),
  leaf({ type: 'object' }, fc.constant({})),
  leaf({ type: 'object', properties: {} }, fc.constant({})),
  leaf({ type: 'object', ...OPEN }, json),
  leaf({ type: 'object', additionalProperties: true }, json),
  leaf({ ...OPEN, properties: { a: { type: 'string' } } }, fc.constantFrom('text', 3, [1], { a: 'x', b: 2 })),
);

const EMBEDDED = { apiVersion: 'v1', kind: 'Pod', metadata: { name: 'inner', labels: { 'a.b/c': 'd' } } };

function objectOf(part) {
  const entries = fc.uniqueArray(fc.tuple(key, part, fc.boolean()), { selector: ([name]) => name, maxLength: 5 });
  return fc.tuple(entries, fc.boolean()).map(([all, open]) => {
    const parts = all.filter(([name]) => !['apiVersion', 'kind', 'metadata'].includes(name));
    const properties = Object.fromEntries(parts.map(([name, { schema }]) => [name, schema]));
    const given = parts.filter(([, , omitted], index) => !omitted || index < 3);
    const sample = Object.fromEntries(given.map(([name, each]) => [name, each.sample]));
    return open
      ? { schema: { type: 'object', properties, ...OPEN }, sample: { ...sample, 'not declared': { deep: [1] } } }
      : { schema: { type: 'object', properties }, sample };
  });
}

const { part } = fc.letrec((tie) => ({
  part: fc.oneof(
    { maxDepth: 4, depthSize: 'medium' },
    leaves,
    { weight: 3, arbitrary: objectOf(tie('part')) },
    objectOf(tie('part')).map(({ schema, sample }) => ({
      schema: { ...schema, 'x-kubernetes-embedded-resource': true },
      sample: { ...sample, ...EMBEDDED },
    })),
    fc.tuple(tie('part'), fc.boolean()).map(([{ schema, sample }, nullable]) => ({
      schema: { type: 'array', items: { ...schema, nullable } },
      sample: nullable ? [sample, null] : [sample],
    })),
    fc.tuple(tie('part'), key).map(([{ schema, sample }, name]) => ({
      schema: { type: 'object', additionalProperties: schema },
      sample: Object.fromEntries([[name, sample]]),
    })),
  ),
}));

const HEADINGS =
  'Ready,READY,ready,Name,Namespace,Created At,Status,Spec,ID,And,Pod IP,podIp,1st,名前,%,Raw,constructor,null';
const column = fc.record({
  name: fc.constantFrom(...HEADINGS.split(',')),
  type: fc.constantFrom('string', 'integer', 'number', 'boolean', 'date'),
  jsonPath: fc.constantFrom('.spec.a', '.status.conditions[?(@.type=="Ready")].status', '.spec['),
});

const KINDS = 'Query Mutation Subscription Node Access AccessList Resource String VPN VPNConnection postgresql A-b';

/** No name of one of these is made of another's name and more. */
export const UNRELATED = { groups: ['example.com', 'acme.io', '3scale.net'], kinds: KINDS.split(' ') };

/** These want each other's names, and those of the committed schema. */
export const CLASHING = {
  groups: ['a-b.io', 'a.b.io', 'pod.security', 'node.system', 'git.job', 'watch.a.b.io'],
  kinds: [...UNRELATED.kinds, 'NodeSpec', 'NodeStatus', 'NodeInput', 'Nodes', 'Context', 'Info', 'Spec', 'Run'],
};

/** Gives lists of `{ crd, object }`. */
export function crdsFrom({ groups, kinds }) {
  const one = fc
    .record({
      group: fc.constantFrom(...groups),
      kind: fc.constantFrom(...kinds),
      ending: fc.constantFrom('s', 'es', ''),
      namespaced: fc.boolean(),
      served: objectOf(part),
      older: fc.option(objectOf(leaves)),
      columns: fc.array(column, { maxLength: 6 }),
    })
    .map(({ group, kind, ending, served, older, ...rest }) => {
      const versions = { ...(older && { v2alpha1: older.schema, v1beta1: older.schema }), v1: served.schema };
      return {
        crd: crdOf({ group, kind, plural: kind.toLowerCase() + ending, versions, ...rest }),
        object: { ...served.sample, apiVersion: `${group}/v1`, kind, metadata: { name: 'sample' } },
      };
    });
  // As the API server does, refuse a CRD that has one of another's names in its group.
  const namesOf = ({ crd: { spec } }) =>
    [spec.names.plural, spec.names.kind.toLowerCase(), `${spec.names.kind}List`.toLowerCase()].map(
      (name) => `${name}.${spec.group}`,
    );
  const conflict = (a, b) => namesOf(a).some((name) => namesOf(b).includes(name));
  return fc.uniqueArray(one, { comparator: conflict, minLength: 6, maxLength: 12 });
}
