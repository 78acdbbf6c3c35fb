import { join } from 'node:path';
import type { Logger } from 'pino';
import { installCrd } from '../cluster/connection/installCrd.ts';
import type { Container, Pod } from '../kube/builtins.ts';
import { startController } from '../plugins/gitjob/controller/controller.ts';
import { requireGit } from '../plugins/gitjob/controller/git/runGit.ts';
import { gitJobCrd } from '../plugins/gitjob/crd.ts';
import type { Progress } from './binaries.ts';
import { type ControlPlane, startControlPlane } from './controlPlane.ts';
import { startGitServer } from './gitServer.ts';
import { startKubelet } from './kubelet/kubelet.ts';
import { startMetricsApi } from './metricsApi.ts';
import { cloneStep } from './samples/cloneStep.ts';
import { SAMPLE_REPOSITORIES, SAMPLE_TAG, sampleGitJobs } from './samples/gitJobs.ts';
import { installSamples, untilSettled } from './samples/install.ts';
import { sampleNodes } from './samples/nodes.ts';
import { sampleServices } from './samples/services.ts';
import type { Stage } from './samples/stage.ts';
import { sampleWorkloads } from './samples/workloads.ts';

const WORKLOADS = ['deployments.apps', 'statefulsets.apps', 'daemonsets.apps', 'cronjobs.batch'];
/** What an application's chart usually has besides, so that one can be tried as an apply set. */
const CHART_KINDS = ['services', 'ingresses.networking.k8s.io', 'configmaps', 'secrets', 'serviceaccounts'];

/** The gateway's options that serve the demo's samples. */
export const DEMO_KINDS = {
  resources: [...WORKLOADS, 'replicasets.apps', ...CHART_KINDS],
  writable: [...WORKLOADS, 'nodes', 'pods', 'namespaces', 'jobs.batch', ...CHART_KINDS],
};

export interface DemoClusterOptions {
  log: Logger;
  /** Default: prod, which has every sample. */
  stage?: Stage;
  progress?: Progress | undefined;
  /** Ends a start-up that is under way, leaving nothing behind. */
  signal?: AbortSignal | undefined;
}

export interface DemoCluster {
  plane: ControlPlane;
  /** The repository of the GitJob `ci/site`. It accepts pushes. */
  repositoryUrl: string;
  stop(): Promise<void>;
}

/** A control plane with the samples, a git server, the simulated kubelet and its usage, and the GitJob controller. */
export async function startDemoCluster(options: DemoClusterOptions): Promise<DemoCluster> {
  const { log, stage = 'prod', progress, signal } = options;
  await requireGit();
  const plane = await startControlPlane({ progress, signal });
  const { client, folder } = plane;
  const stopping = new AbortController();
  const started: { stop(): Promise<void> }[] = [plane];

  async function stop(): Promise<void> {
    stopping.abort();
    for (const part of started.splice(0).reverse()) await part.stop();
  }

  try {
    progress?.('Creating the samples');
    await installCrd(client, gitJobCrd());
    const git = await startGitServer({ folder: join(folder, 'repositories') });
    started.push(git);
    for (const [name, files] of Object.entries(SAMPLE_REPOSITORIES)) await git.create(name, files, 'main', SAMPLE_TAG);
    const script = (_: Pod, container: Container): ReturnType<typeof cloneStep> =>
      cloneStep(container, folder, stopping.signal);
    const kubelet = await startKubelet({ plane, log, nodes: sampleNodes(stage), script });
    started.push(kubelet);
    started.push(await startMetricsApi(plane, kubelet.usage, signal));

    const samples = [...sampleWorkloads(stage), ...sampleServices(stage), ...sampleGitJobs(git.origin, stage)];
    await installSamples(client, samples, signal);
    started.push(await startController({ client, log, scratchFolder: folder }));
    await untilSettled(client, samples, signal);
    signal?.throwIfAborted();
    return { plane, repositoryUrl: `${git.origin}/site.git`, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}
