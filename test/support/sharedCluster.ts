// One control plane, with our GitJob CRD, for the tests that can keep to their own namespaces and names.
import { installCrd } from '../../src/cluster/connection/installCrd.ts';
import { gitJobCrd } from '../../src/plugins/gitjob/crd.ts';
import { startControlPlane } from '../../src/sandbox/controlPlane.ts';
import { installWorkloadFreeze } from './workloadFreeze.ts';

export default async function setup(project) {
  const {
    client,
    stop,
    as: ___,
    killApiServer: _,
    restartEtcd: _restartEtcd,
    startApiServer: __,
    ...info
  } = await startControlPlane({ progress: console.error });
  await installWorkloadFreeze(client);
  await installCrd(client, gitJobCrd());
  project.provide('cluster', info);
  return stop;
}
