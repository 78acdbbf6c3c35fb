import { readFileSync } from 'node:fs';
import { Agent, request } from 'undici';

/** The API server's table at a path, which is what `kubectl get -o wide` prints: each row's cells with their headings. */
export async function tablesOf(cluster, path) {
  const dispatcher = new Agent({ connect: { ca: readFileSync(cluster.certFile) } });
  const { body } = await request(cluster.server + path, {
    dispatcher,
    headers: {
      authorization: `Bearer ${cluster.tokens.admin}`,
      accept: 'application/json;as=Table;v=v1;g=meta.k8s.io',
    },
  });
  const { columnDefinitions, rows } = await body.json();
  await dispatcher.close();
  return rows.map(({ cells }) =>
    columnDefinitions.map(({ name, type }, index) => ({ name, type, cell: cells[index] })),
  );
}
