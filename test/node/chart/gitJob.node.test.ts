// The chart's controller polls real Git servers from its pod, and each Job's clone step runs in a real container.
import { readFileSync } from 'node:fs';
import { test } from 'vitest';
import { SECRETS } from '../../../src/kube/builtins.ts';
import { gitServer } from '../../support/git.ts';
import { sshServer } from '../../support/gitSsh.ts';
import { manifestOf, realNode, shell } from '../support/node.ts';

const { cluster, gateway, address } = await realNode();
const namespace = await cluster.namespace('git');
const login = { username: 'me', password: 'p@ss $(word)' };
const https = await gitServer({ address, tls: cluster, auth: login });
const ssh = await sshServer(address);

const overHttps = { url: (repo) => repo.url, secret: { ...login, 'ca.crt': readFileSync(cluster.certFile, 'utf8') } };
const overSsh = { url: ssh.urlOf, secret: { 'ssh-privatekey': ssh.key, known_hosts: ssh.knownHosts } };

test.concurrent.for([
  ['https', overHttps, {}],
  ['ssh', overSsh, {}],
  // ssh needs a passwd entry, which the image does not have for this user.
  ['ssh-as-4242', overSsh, { securityContext: { runAsUser: 4242 } }],
])('a GitJob clones a private repository: %s', async ([name, { url, secret }, pod], { expect }) => {
  const repo = await https.repository();
  const commit = await repo.push(`cloned over ${name}`);
  await cluster.create(SECRETS, { metadata: { namespace, name }, stringData: secret });
  const container = shell('cd /workspace/source && cat README.md && echo "$COMMIT" && touch written');
  const spec = {
    git: { repo: url(repo), clientSecretName: name },
    jobSpec: manifestOf('Job', name, container, { pod }).spec,
  };
  const path = `/v1/namespaces/${namespace}/gitjobs/${name}`;
  const body = { apiVersion: 'gitjob.cattle.io/v1', kind: 'GitJob', metadata: { name }, spec };

  const { json: run } = await gateway.rest('PUT', `${path}?wait=240`, { body });
  expect(run).toMatchObject({ phase: 'SUCCEEDED', commit });
  const { text } = await gateway.rest('GET', `${path}/runs/${run.id}/logs`);
  expect(text).toContain(`cloned over ${name}\n${commit}\n`);
});
