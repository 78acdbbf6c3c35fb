// What more clusters, and sign-in with a JWT, cost. The contexts share the one control plane.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:https';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { exportJWK, generateKeyPair, SignJWT } from 'jose';
import { kubeconfigOf } from '../src/sandbox/kubeconfig.ts';
import { whileChanging } from './data.mjs';
import { median, mediansInTurn, msOf, repeat, until } from './measure.mjs';
import { OURS, pageRate } from './queries.mjs';
import { startGateway, using } from './servers.mjs';

const EVERYWHERE = OURS.replace('nodes(', 'nodes(clusters: ["*"], ');
const COUNT = '{ nodes(clusters: ["*"]) { totalCount } }';

/** Resolves once every cluster's Nodes are cached. */
export async function startFleet(plane, count, nodes, { flags = [], env } = {}) {
  const context = {
    cluster: { server: plane.server, 'certificate-authority': plane.certFile },
    user: { token: plane.tokens.admin },
  };
  const kubeconfig = join(plane.folder, `fleet-${count}`);
  writeFileSync(
    kubeconfig,
    kubeconfigOf(Object.fromEntries(Array.from({ length: count }, (_, index) => [`c${index}`, context]))),
  );
  const gateway = await startGateway({ ...plane, kubeconfig, env }, '--clusters', 'all', '--share-tokens', ...flags);
  await until(() =>
    sleep(200).then(async () => (await gateway.text(COUNT)).includes(`"totalCount":${count * nodes}}`)),
  );
  const loaded = async () => (await gateway.data('{ resources { clusters } }')).resources[0].clusters.length === count;
  await until(() => sleep(200).then(loaded));
  return gateway;
}

/** One cluster, then a hundred, each with these few Nodes. */
export async function hundredClusters(plane, { nodes }) {
  const settled = (gateway) => sleep(15_000).then(gateway.rssMb);
  const oneMb = await using(startFleet(plane, 1, nodes), settled);
  return using(startFleet(plane, 100, nodes), async (gateway) => {
    const hundredMb = await settled(gateway);
    let serial = 0;
    const pageMs = median(
      await repeat(21, () => msOf(() => gateway.data(EVERYWHERE, { first: 50, unused: serial++ }))),
    );
    return {
      mbPerCluster: (hundredMb - oneMb) / 99,
      hundredMb,
      pageMs,
      rate: await pageRate(gateway, EVERYWHERE, { first: 50 }),
    };
  });
}

/** The rates of a page over so many clusters of this size: as it is, and with no answer reused. */
export function fleetPage(plane, count, size) {
  return using(startFleet(plane, count, size.nodes), (gateway) =>
    whileChanging(plane, size, async () => {
      let serial = 0;
      return mediansInTurn({
        reused: () => pageRate(gateway, EVERYWHERE, { first: 50 }),
        afresh: () => pageRate(gateway, EVERYWHERE, () => ({ first: 50, unused: serial++ })),
      });
    }),
  );
}

/** The plain page for a caller with a Kubernetes token and for one with a JWT, in turns on one gateway. */
export async function signInRates(plane, size) {
  const { publicKey, privateKey } = await generateKeyPair('RS256');
  const keys = [{ ...(await exportJWK(publicKey)), alg: 'RS256', kid: 'only' }];
  const cert = readFileSync(plane.certFile, 'utf8');
  const issuer = createServer({ cert, key: readFileSync(plane.keyFile) }, (request, response) =>
    response
      .setHeader('content-type', 'application/json')
      .end(JSON.stringify(request.url === '/keys' ? { keys } : { issuer: url, jwks_uri: `${url}/keys` })),
  );
  await once(issuer.listen(0, '127.0.0.1'), 'listening');
  const url = `https://127.0.0.1:${issuer.address().port}`;
  const config = join(plane.folder, 'authentication.json');
  const jwt = [
    {
      issuer: { url, audiences: ['bench'], certificateAuthority: cert },
      claimMappings: { username: { claim: 'sub', prefix: '' } },
    },
  ];
  writeFileSync(
    config,
    JSON.stringify({ apiVersion: 'apiserver.config.k8s.io/v1', kind: 'AuthenticationConfiguration', jwt }),
  );
  const claims = new SignJWT({ iss: url, aud: 'bench', sub: 'reader' }).setProtectedHeader({
    alg: 'RS256',
    kid: 'only',
  });
  const token = await claims.setExpirationTime('1h').sign(privateKey);

  return using(startGateway(plane, '--authentication-config', config), async (gateway) => {
    assert.equal((await gateway.data('{ viewer { username } }', {}, token)).viewer.username, 'reader');
    const signedIn = { ...gateway, headers: { ...gateway.headers, authorization: `Bearer ${token}` } };
    const rateOf = (caller) => () => pageRate(caller, OURS, { first: 50 });
    return whileChanging(plane, size, () => mediansInTurn({ token: rateOf(gateway), jwt: rateOf(signedIn) }));
  }).finally(() => issuer.close().closeAllConnections());
}
