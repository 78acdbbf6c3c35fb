// The benchmark's control plane: CRDs of other projects, and a caller who may read everything.
import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { installCrd } from '../src/cluster/connection/installCrd.ts';
import { gitJobCrd } from '../src/plugins/gitjob/crd.ts';
import { startControlPlane } from '../src/sandbox/controlPlane.ts';

export async function startCluster(crdFolder) {
  const files = readdirSync(crdFolder)
    .map((project) => join(crdFolder, project, 'crds.yaml'))
    .filter(existsSync);
  process.env.ETCD_QUOTA_BACKEND_BYTES = `${8 * 2 ** 30}`;
  const plane = await startControlPlane({ controllerManager: false, users: ['reader'], progress: console.error });
  const kubectl = (...args) =>
    execFileSync(join(plane.bin, 'kubectl'), ['--kubeconfig', plane.kubeconfig, '--cache-dir', plane.folder, ...args]);
  await installCrd(plane.client, gitJobCrd());
  kubectl('create', ...files.flatMap((file) => ['-f', file]));
  kubectl('wait', 'crd', '--all', '--for=condition=Established');
  kubectl('create', 'serviceaccount', 'reader');
  kubectl('create', 'clusterrole', 'reader', '--verb=get,list,watch', '--resource=*.*');
  kubectl(
    'create',
    'clusterrolebinding',
    'reader',
    '--clusterrole=reader',
    '--user=reader',
    '--serviceaccount=default:reader',
  );
  // The API server builds this document on first use, which is not Mesh's time.
  await plane.client.json({ path: '/openapi/v2' });
  return plane;
}
