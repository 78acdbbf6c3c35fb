import { join } from 'node:path';
import type { Logger } from 'pino';
import { NAMESPACES, PODS, SERVICE_ACCOUNTS } from '../builtins.ts';
import { installCrd } from '../cluster/connection/installCrd.ts';
import { resourcePath } from '../cluster/connection/paths.ts';
import { ignoring } from '../errors.ts';
import type { ResourceRef } from '../object.ts';
import { startController } from '../plugins/gitjob/controller/controller.ts';
import { requireGit } from '../plugins/gitjob/controller/git/lsRemote.ts';
import { gitJobCrd } from '../plugins/gitjob/crd.ts';
import { GITJOBS } from '../plugins/gitjob/types.ts';
import type { Progress } from './binaries.ts';
import { type ControlPlane, startControlPlane } from './controlPlane.ts';
import { startGitServer } from './gitServer.ts';
import { startKubelet } from './kubelet/kubelet.ts';
import { SAMPLE_REPOSITORIES, sampleGitJobs } from './samples/gitJobs.ts';
import { sampleNodes } from './samples/nodes.ts';
import { samplePods } from './samples/pods.ts';

export interface DemoClusterOptions {
  log: Logger;
  progress?: Progress;
  /** Ends a start-up that is under way, leaving nothing behind. */
  signal?: AbortSignal;
}

export interface DemoCluster {
  plane: ControlPlane;
  /** The repository of the GitJob `ci/site`. It accepts pushes. */
  repositoryUrl: string;
  stop(): Promise<void>;
}

/** A control plane with sample Nodes, pods, repositories and GitJobs, the simulated kubelet and the controller. */
export async function startDemoCluster({ log, progress, signal }: DemoClusterOptions): Promise<DemoCluster> {
  await requireGit();
  const plane = await startControlPlane({ progress, signal });
  const { client, folder } = plane;
  const started: { stop(): Promise<void> }[] = [plane];

  async function stop(): Promise<void> {
    for (const part of started.splice(0).reverse()) await part.stop();
  }

  function create(ref: ResourceRef, body: { metadata: { namespace?: string; name: string } }): Promise<unknown> {
    signal?.throwIfAborted();
    return client.json({ method: 'POST', path: resourcePath(ref, { namespace: body.metadata.namespace }), body });
  }

  try {
    progress?.('Creating the samples');
    await installCrd(client, gitJobCrd());
    const git = await startGitServer({ folder: join(folder, 'repositories') });
    started.push(git);
    for (const [name, files] of Object.entries(SAMPLE_REPOSITORIES)) await git.create(name, files);
    started.push(await startKubelet({ plane, log, nodes: sampleNodes() }));

    const [pods, gitJobs] = [samplePods(), sampleGitJobs(git.origin)];
    for (const namespace of new Set([...pods, ...gitJobs].map(({ metadata }) => metadata.namespace))) {
      await create(NAMESPACES, { metadata: { name: namespace } });
      // A pod is refused until this exists, and the controller manager may still be starting.
      await create(SERVICE_ACCOUNTS, { metadata: { namespace, name: 'default' } }).catch(ignoring('ALREADY_EXISTS'));
    }
    for (const pod of pods) await create(PODS, pod);
    for (const gitJob of gitJobs) await create(GITJOBS, gitJob);
    started.push(await startController({ client, log, scratchFolder: folder }));
    signal?.throwIfAborted();
    return { plane, repositoryUrl: `${git.origin}/site.git`, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}
