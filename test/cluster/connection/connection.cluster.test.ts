// What a connection to one of several clusters writes to the log, where an operator looks for a cluster's failures.
import { expect, onTestFinished, test } from 'vitest';
import { Connection } from '../../../src/cluster/connection/connection.ts';
import { OWN_CREDENTIAL } from '../../../src/cluster/connection/credential.ts';
import { loadClusterConfig } from '../../../src/cluster/connection/kubeconfig.ts';
import { sharedCluster } from '../../support/cluster.ts';
import { faultProxy, holdCalls } from '../../support/faultProxy.ts';
import { memoryLog } from '../../support/gateway.ts';
import { until } from '../../support/waiting.ts';

const proxy = await faultProxy(sharedCluster());

test.for([
  ['the gateway closes the connection', [], ({ connection }) => connection.close()],
  ['its sender withdraws it', [], ({ sender }) => sender.abort()],
  ['it runs out of time', ['late'], ({ sender }) => sender.abort(new DOMException('late', 'TimeoutError'))],
])('a request that ends because %s logs the problems %j', async ([, problems, end]) => {
  const { log, logs } = memoryLog();
  const connection = new Connection(loadClusterConfig({ kubeconfig: proxy.kubeconfig }), { concealIn: log });
  const held = holdCalls(proxy, () => true);
  onTestFinished(() => connection.close().finally(held.release));
  const sender = new AbortController();
  const outcome = connection
    .as(OWN_CREDENTIAL)
    .json({ path: '/version', signal: sender.signal })
    .catch((error) => error.code);
  await until(() => held.calls.length > 0);

  await end({ connection, sender });
  expect(await outcome).toBe('UNAVAILABLE');
  expect(logs.map(({ problem }) => problem)).toEqual(problems);
});
