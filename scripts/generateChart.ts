// Writes the Helm chart's derived files: the GitJob CRD, the kinds that every gateway watches, and the values' schema.
import { readFileSync, writeFileSync } from 'node:fs';
import { parse } from 'yaml';
import { CRDS } from '../src/kube/builtins.ts';
import { isJsonObject, resourceName } from '../src/kube/object.ts';
import { defaultSetOf } from '../src/model/kind.ts';
import { gitJobCrd } from '../src/plugins/gitjob/crd.ts';
import { BUILT_IN_PLUGINS } from '../src/plugins/index.ts';

const [text, texts] = [{ type: 'string' }, { type: 'array', items: { type: 'string' } }];

/** The default has no shard to derive this from. */
const SHARD = {
  type: 'object',
  additionalProperties: false,
  required: ['name', 'clusters'],
  properties: {
    name: { ...text, pattern: '^[a-z0-9]([-a-z0-9]*[a-z0-9])?$' },
    clusters: { ...texts, minItems: 1 },
    context: text,
    subgraph: text,
    kubeconfigSecretName: text,
    preload: texts,
    replicas: { type: 'integer' },
    resources: { type: 'object' },
  },
};

/** Makes Helm refuse a misspelt value, which it would otherwise ignore. */
function schemaOf(value: unknown, key = ''): object {
  if (key === 'shards') return { type: 'array', items: SHARD };
  if (Array.isArray(value)) return { type: 'array' };
  if (typeof value === 'boolean') return { type: 'boolean' };
  if (!isJsonObject(value)) return {};
  const properties = Object.entries(value).map(([name, each]) => [name, schemaOf(each, name)]);
  if (properties.length === 0 || key === 'resources') return { type: 'object' };
  return { type: 'object', additionalProperties: false, properties: Object.fromEntries(properties) };
}

const files = {
  'generated/gitjob-crd.json': gitJobCrd(),
  'generated/watched.json': [...defaultSetOf(BUILT_IN_PLUGINS), CRDS].map(resourceName),
  'values.schema.json': schemaOf({ global: {}, ...parse(readFileSync('deploy/chart/values.yaml', 'utf8')) }),
};

for (const [path, content] of Object.entries(files))
  writeFileSync(`deploy/chart/${path}`, `${JSON.stringify(content)}\n`);
