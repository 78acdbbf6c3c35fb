import { test } from 'vitest';
import { PODS } from '../../src/kube/builtins.ts';
import { eventually } from '../support/waiting.ts';
import { manifestOf, realNode, shell } from './support/node.ts';

const { cluster, gateway } = await realNode();
const namespace = await cluster.namespace('logs');
const path = (name, query) => `/v1/namespaces/${namespace}/pods/${name}/logs?${query}`;

function start(name, script, pod) {
  const { spec } = manifestOf('Pod', name, shell(script), { pod });
  return cluster.create(PODS, { metadata: { namespace, name }, spec });
}

test.concurrent('a followed log arrives while its container runs, and ends with it', async ({ expect }) => {
  await start('talks', 'echo début; until [ -e /go ]; do sleep 0.2; done; sleep 2; echo end >&2', {
    restartPolicy: 'Never',
  });
  const kubectl = (...args) => cluster.kubectl(['--namespace', namespace, ...args]);
  await kubectl('wait', 'pod/talks', '--for=condition=Ready', '--timeout=200s');
  const headers = { authorization: `Bearer ${gateway.token}` };
  const { body } = await fetch(gateway.url + path('talks', 'follow'), { headers });
  let text = '';
  for await (const chunk of body.pipeThrough(new TextDecoderStream())) {
    text += chunk;
    if (text === 'début\n') await kubectl('exec', 'talks', '--', 'touch', '/go');
  }
  expect(text).toBe('début\nend\n');
});

test.concurrent("a crashed container's previous log is what kubectl gives", async ({ expect }) => {
  await start('crashes', 'echo "run $(cat /proc/sys/kernel/random/uuid)"; exit 1');
  await eventually(async () => {
    const expected = await cluster.kubectl(['logs', '-n', namespace, 'crashes', '--previous', '--timestamps']);
    expect(expected).toMatch(/Z run \S+\n$/);
    expect((await gateway.rest('GET', path('crashes', 'previous&timestamps'))).text).toBe(expected);
  });
});
