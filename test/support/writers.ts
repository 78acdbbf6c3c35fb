import { gatewayOn } from './gateway.ts';
import { installGadgets } from './sampleObjects.ts';

const RESOURCES = {
  GitJob: 'gitjobs',
  Job: 'jobs',
  Deployment: 'deployments.apps',
  ConfigMap: 'configmaps',
  Secret: 'secrets',
  SamplesTestGadget: 'gadgets.samples.test',
};

/** A gateway that takes writes to each of the types above. */
export async function writableGateway(cluster, options = {}) {
  await installGadgets(cluster);
  const { GitJob: _, ...others } = RESOURCES;
  const resources = Object.values(others);
  return gatewayOn(cluster, {
    resources: resources.filter((each) => each !== 'jobs'),
    writable: resources,
    ...options,
  });
}

/**
 * The same calls through either API, by GraphQL type name. Each gives the `object`, or the error's `code`, `message`
 * and `fields`; `text` is the whole answer.
 */
export function writers(gateway, namespace) {
  const placed = (manifest) => ({ ...manifest, metadata: { namespace, ...manifest.metadata } });
  const failure = (code, message, causes) => ({ code, message, fields: causes?.map(({ field }) => field) });

  async function graphql(field, types, variables, selection = 'raw') {
    const names = Object.keys(variables);
    const known = {
      dryRun: 'Boolean',
      force: 'Boolean',
      fieldManager: 'String',
      resourceVersion: 'String',
      idempotencyKey: 'String',
      gracePeriodSeconds: 'Int',
      propagationPolicy: 'PropagationPolicy',
      ...types,
    };
    const query = `${field.operation ?? 'mutation'}(${names.map((name) => `$${name}: ${known[name]}`)}) {
      it: ${field.name}(${names.map((name) => `${name}: $${name}`)}) { ${selection} }
    }`;
    const result = await gateway.graphql(query, variables);
    const [error] = result.errors ?? [];
    const text = JSON.stringify(result);
    if (error) return { text, ...failure(error.extensions.code, error.message, error.extensions.causes) };
    return { text, object: result.data.it?.raw ?? result.data.it ?? undefined };
  }

  async function rest(method, type, name, body, { idempotencyKey, ...options } = {}) {
    const headers = idempotencyKey === undefined ? {} : { 'idempotency-key': idempotencyKey };
    const path = `/v1/namespaces/${namespace}/${RESOURCES[type]}${name === undefined ? '' : `/${encodeURIComponent(name)}`}`;
    const { status, json, text } = await gateway.rest(method, `${path}?${new URLSearchParams(options)}`, {
      body,
      headers,
    });
    if (method === 'GET' && json.code === 'NOT_FOUND') return { text };
    return status < 300 ? { text, object: json } : { text, ...failure(json.code, json.detail, json.causes) };
  }

  const key = { namespace: 'String!', name: 'String!' };
  const withInput = (verb) => (type, manifest, options) =>
    graphql({ name: verb + type }, { input: `${type}Input!` }, { input: placed(manifest), ...options });
  return {
    GraphQL: {
      create: withInput('create'),
      apply: withInput('apply'),
      patch: (type, name, patch, options) =>
        graphql({ name: `patch${type}` }, { ...key, patch: 'JSON!' }, { namespace, name, patch, ...options }),
      delete: (type, name, options) =>
        graphql({ name: `delete${type}` }, key, { namespace, name, ...options }, 'id name namespace cluster'),
      get: (type, name) =>
        graphql({ operation: 'query', name: type[0].toLowerCase() + type.slice(1) }, key, { namespace, name }),
    },
    REST: {
      create: (type, manifest, options) => rest('POST', type, undefined, manifest, options),
      apply: (type, manifest, options) => rest('PUT', type, manifest.metadata.name, manifest, options),
      patch: (type, name, patch, options) => rest('PATCH', type, name, patch, options),
      delete: (type, name, options) => rest('DELETE', type, name, undefined, options),
      get: (type, name) => rest('GET', type, name),
    },
  };
}
