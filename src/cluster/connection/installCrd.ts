import { pause } from '../../base/backoff.ts';
import { ignoring } from '../../base/errors.ts';
import { CRDS } from '../../kube/builtins.ts';
import { type Crd, isEstablished } from '../../model/crd.ts';
import type { KubeClient } from './client.ts';
import { resourcePath } from './paths.ts';

const ESTABLISH_TIMEOUT_MS = 60_000;

/** Creates a CRD unless one of its name exists, and waits until it is served. Returns whether it was created. */
export async function installCrd(client: KubeClient, crd: { metadata: { name: string } }): Promise<boolean> {
  const read = (): Promise<Crd> => client.json({ path: resourcePath(CRDS, crd.metadata) });
  const created =
    !(await read().catch(ignoring('NOT_FOUND'))) &&
    (await client.json({ method: 'POST', path: resourcePath(CRDS), body: crd }).catch(ignoring('ALREADY_EXISTS')));
  const deadline = Date.now() + ESTABLISH_TIMEOUT_MS;
  while (!isEstablished(await read())) {
    if (Date.now() > deadline) throw new Error(`The CRD ${crd.metadata.name} was not established.`);
    await pause(50);
  }
  return Boolean(created);
}
