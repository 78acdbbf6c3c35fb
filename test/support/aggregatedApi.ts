import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:https';
import { ref } from './cluster.ts';
import { cleanUp } from './gateway.ts';

const [group, version, kind] = ['personal.io', 'v1', 'Project'];
const PATH = `/apis/${group}/${version}`;

const schema = {
  type: 'object',
  properties: { owner: { type: 'string' } },
  'x-kubernetes-group-version-kind': [{ group, version, kind }],
};
const DOCUMENTS = {
  [PATH]: {
    kind: 'APIResourceList',
    groupVersion: `${group}/${version}`,
    resources: [{ name: 'projects', kind, namespaced: false, verbs: ['get', 'list', 'watch'] }],
  },
  '/openapi/v3': { paths: { [PATH.slice(1)]: { serverRelativeURL: `/openapi/v3${PATH}?hash=1` } } },
  [`/openapi/v3${PATH}`]: {
    openapi: '3.0.0',
    info: { title: 'Projects' },
    components: { schemas: { 'io.personal.v1.Project': schema } },
  },
};

/**
 * Registers, with the real API server, an extension that shows each user only their own Project, as OpenShift does.
 * It takes any write, whatever its `dryRun`. Gives the list of those writes' methods.
 */
export async function personalProjectsApi(cluster) {
  const tls = { cert: readFileSync(cluster.certFile), key: readFileSync(cluster.keyFile) };
  const writes = [];
  const server = createServer(tls, ({ method, url, headers }, response) => {
    const [path, query] = url.split('?');
    const owner = headers['x-remote-user'];
    const items = [{ metadata: { name: 'mine', uid: owner, resourceVersion: '1' }, owner }];
    if (method !== 'GET' || path === `${PATH}/projects/mine`) {
      if (method !== 'GET') writes.push(method);
      const written = { apiVersion: `${group}/${version}`, kind, ...items[0] };
      return response.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify(written));
    }
    const body = path === `${PATH}/projects` ? { metadata: { resourceVersion: '1' }, items } : DOCUMENTS[path];
    response.writeHead(body ? 200 : 404, { 'content-type': 'application/json' });
    if (query?.includes('watch=true')) response.flushHeaders();
    else response.end(JSON.stringify(body ?? {}));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  cleanUp(() => server.close().closeAllConnections());
  const service = { namespace: 'default', name: 'projects' };
  await cluster.create(ref('v1', 'Service', 'services'), {
    metadata: service,
    spec: { type: 'ExternalName', externalName: '127.0.0.1' },
  });
  await cluster.create(ref('apiregistration.k8s.io/v1', 'APIService', 'apiservices', false), {
    metadata: { name: `${version}.${group}` },
    spec: {
      group,
      version,
      groupPriorityMinimum: 100,
      versionPriority: 100,
      insecureSkipTLSVerify: true,
      service: { ...service, port: server.address().port },
    },
  });
  return writes;
}
