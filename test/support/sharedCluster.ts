// One control plane, with our GitJob CRD, for the tests that can keep to their own namespaces and names.
import { installCrd } from '../../src/kube/installCrd.ts';
import { gitJobCrd } from '../../src/model/gitJobCrd.ts';
import { startControlPlane } from '../../src/sandbox/controlPlane.ts';

export default async function setup(project) {
  const {
    client,
    stop,
    killApiServer: _,
    startApiServer: __,
    ...info
  } = await startControlPlane({ progress: console.error });
  await installCrd(client, gitJobCrd());
  project.provide('cluster', info);
  return stop;
}
