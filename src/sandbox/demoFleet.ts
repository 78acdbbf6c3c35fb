import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { findBinaries, KUBERNETES_VERSION } from './binaries.ts';
import { type DemoCluster, type DemoClusterOptions, startDemoCluster } from './demoCluster.ts';
import { kubeconfigOf } from './kubeconfig.ts';
import type { Stage } from './samples/stage.ts';

const STAGES: Stage[] = ['prod', 'staging', 'dev'];

export interface DemoFleet {
  /** By name: prod, staging, dev, and then dev-2, dev-3 and so on. */
  clusters: Map<string, DemoCluster>;
  /** The first of them, prod. */
  home: DemoCluster;
  /** An administrator's kubeconfig with one context for each cluster, under its name. */
  kubeconfig: string;
  stop(): Promise<void>;
}

/** Starts one or more demo clusters side by side. If any fails to start, all are stopped. */
export async function startDemoFleet(count: number, options: Omit<DemoClusterOptions, 'stage'>): Promise<DemoFleet> {
  const { log, progress = () => {}, signal } = options;
  // Installed here, or each cluster would download its own copy.
  await findBinaries(KUBERNETES_VERSION, progress, signal);
  const results = await Promise.allSettled(
    Array.from({ length: count }, async (_, index): Promise<[string, DemoCluster]> => {
      const name = STAGES[index] ?? `dev-${index - 1}`;
      const stage = STAGES[index] ?? 'dev';
      return [name, await startDemoCluster({ log, signal, stage, progress: index === 0 ? progress : undefined })];
    }),
  );
  const clusters = new Map(results.flatMap((result) => (result.status === 'fulfilled' ? [result.value] : [])));
  const stop = async (): Promise<void> => void (await Promise.all([...clusters.values()].map((each) => each.stop())));
  const failure = results.find((result) => result.status === 'rejected');
  const [home] = clusters.values();
  if (failure || !home) {
    await stop();
    throw failure?.reason ?? new Error('The demo needs at least one cluster.');
  }

  const contexts = [...clusters].map(([name, { plane }]) => [
    name,
    { cluster: { server: plane.server, 'certificate-authority': plane.certFile }, user: { token: plane.tokens.admin } },
  ]);
  const kubeconfig = join(home.plane.folder, 'demo.kubeconfig');
  await writeFile(kubeconfig, kubeconfigOf(Object.fromEntries(contexts)), { mode: 0o600 });
  return { clusters, home, kubeconfig, stop };
}
