// Makes up what simulated pods and Nodes use: for each running container a share of what it requests, which is its own
// and moves a little every 15 s.
import { hash } from 'node:crypto';
import type { Container, Node, Pod } from '../../kube/builtins.ts';
import type { Usage } from '../../kube/metrics.ts';
import { parseQuantity } from '../../query/quantity.ts';
import type { Measurements } from '../metricsApi.ts';
import { isReady } from './scheduling.ts';

type Amounts = Record<keyof Usage, number>;

const WINDOW_MS = 15_000;
const MiB = 2 ** 20;
/** In place of a request. */
const SMALL: Amounts = { cpu: 0.05, memory: 32 * MiB };
/** What a Node uses with no pods. */
const IDLE: Amounts = { cpu: 0.08, memory: 700 * MiB };

/** As with metrics-server, a pod with no running container has no sample, and nor has a Node that is down. */
export function simulatedUsage(nodes: () => readonly Node[], pods: () => readonly Pod[]): Measurements {
  return {
    nodes: () =>
      nodes()
        .filter(isReady)
        .map(({ metadata }) => {
          const total = { ...IDLE };
          for (const pod of pods().filter(({ spec }) => spec?.nodeName === metadata.name)) {
            for (const { cpu, memory } of runningIn(pod).map((container) => usedBy(pod, container))) {
              total.cpu += cpu;
              total.memory += memory;
            }
          }
          return { metadata, usage: asQuantities(total) };
        }),
    pods: () =>
      pods().flatMap((pod) => {
        const containers = runningIn(pod).map((each) => ({ name: each.name, usage: asQuantities(usedBy(pod, each)) }));
        return containers.length > 0 ? { metadata: pod.metadata, containers } : [];
      }),
  };
}

function runningIn({ spec, status }: Pod): Container[] {
  const running = status?.containerStatuses?.filter(({ state }) => state?.running).map(({ name }) => name);
  return spec?.containers.filter(({ name }) => running?.includes(name)) ?? [];
}

function usedBy({ metadata }: Pod, { name, resources }: Container): Amounts {
  const amount = (resource: keyof Usage, least: number, drift: number): number => {
    const seed = `${metadata.uid} ${name} ${resource}`;
    const share = least + 0.3 * fractionOf(seed) + drift * fractionOf(`${seed} ${Math.floor(Date.now() / WINDOW_MS)}`);
    return share * (parseQuantity(resources?.requests?.[resource]) ?? SMALL[resource]);
  };
  return { cpu: amount('cpu', 0.1, 0.2), memory: amount('memory', 0.6, 0.03) };
}

/** From 0 to 1, and always the same for one text. */
function fractionOf(text: string): number {
  return hash('sha1', text, 'buffer').readUInt16BE() / 0xffff;
}

function asQuantities({ cpu, memory }: Amounts): Usage {
  return { cpu: `${Math.round(cpu * 1e9)}n`, memory: `${Math.round(memory / 1024)}Ki` };
}
