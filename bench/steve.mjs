// The strongest peer: Rancher's Steve with its SQL cache, on the lists that both can answer.
import assert from 'node:assert/strict';
import { mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { request } from 'undici';
import { freePorts } from '../src/sandbox/process.ts';
import { whileChanging } from './data.mjs';
import { rate, until } from './measure.mjs';
import { searchPieces } from './screens.mjs';
import { launch, startGateway, using } from './servers.mjs';

/** Each list as kubegate's REST API and as Steve spell it. Both give the count of all matches. */
const LISTS = {
  nodes: () => ['nodes?first=50', 'nodes?pagesize=50&sort=metadata.name'],
  nodesFiltered: () => [
    'nodes?first=50&labelSelector=pool=pool-3&orderBy=-name',
    'nodes?pagesize=50&filter=metadata.labels[pool]=pool-3&sort=-metadata.name',
  ],
  podsNewest: () => [
    'pods?first=50&orderBy=-createdAt',
    'pods?pagesize=50&sort=-metadata.creationTimestamp,metadata.namespace,metadata.name',
  ],
  podsByName(newPiece) {
    const piece = newPiece();
    return [
      `pods?first=50&orderBy=-createdAt&where.name.contains=${piece}`,
      `pods?pagesize=50&sort=-metadata.creationTimestamp,metadata.namespace,metadata.name&filter=metadata.name~%22${piece}%22`,
    ];
  },
};

async function startSteve(plane, binary) {
  const [port] = await freePorts(1);
  const args = [
    '--kubeconfig',
    plane.kubeconfig,
    '--sql-cache',
    '--https-listen-port',
    '0',
    '--http-listen-port',
    `${port}`,
  ];
  const steve = {
    ...launch(binary, args, { cwd: mkdtempSync(join(plane.folder, 'steve-')) }),
    url: `http://127.0.0.1:${port}`,
  };
  await Promise.race([
    steve.crashed,
    until(() =>
      sleep(500)
        .then(() => json(steve, 'nodes?pagesize=1'))
        .then(
          ({ count }) => count,
          () => false,
        ),
    ),
  ]);
  return steve;
}

async function json({ url, headers }, path) {
  return (await request(`${url}/v1/${path}`, { headers, headersTimeout: 0 })).body.json();
}

export function besideSteve(plane, binary, size) {
  return using(startSteve(plane, binary), (steve) =>
    using(startGateway(plane), async (gateway) => {
      for (const list of Object.values(LISTS)) {
        const paths = list(searchPieces(size.pods));
        const [ours, theirs] = await Promise.all(paths.map((path, side) => json([gateway, steve][side], path)));
        assert.deepEqual(
          [theirs.count, theirs.data.map(({ metadata }) => metadata.name)],
          [ours.totalCount, ours.items.map(({ name }) => name)],
        );
      }
      const rates = await whileChanging(plane, size, async () => {
        const results = {};
        for (const [name, list] of Object.entries(LISTS)) {
          const rateOf = ({ url, headers }, side) => {
            const newPiece = searchPieces(size.pods);
            const path = () => `/v1/${list(newPiece)[side]}`;
            return rate(name === 'podsByName' ? { url, headers, path } : { url: url + path(), headers }, 8);
          };
          results[name] = { ours: await rateOf(gateway, 0), steve: await rateOf(steve, 1) };
          // Steve goes on with the requests that were cut off.
          await sleep(2000);
        }
        return results;
      });
      return { ...rates, rssMb: { ours: gateway.rssMb(), steve: steve.rssMb() } };
    }),
  );
}
