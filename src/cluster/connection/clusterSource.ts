/**
 * Turns `--clusters` and the kubeconfig files into the set of clusters to serve, and follows edits to those files.
 *
 * At the start, anything wrong is an error. Afterwards, a context that leaves the files takes its cluster with it,
 * while an edit that cannot be read or used changes nothing and is logged.
 */
import { readFileSync } from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import type { Logger } from 'pino';
import { messageOf } from '../../base/errors.ts';
import { pollFiles } from '../../base/pollFiles.ts';
import {
  type ClusterEntries,
  clusterNameOf,
  contextsByName,
  IN_CLUSTER,
  parseClusterEntries,
} from './clusterEntries.ts';
import {
  type ClusterConfig,
  currentContextOf,
  fromServiceAccount,
  inPod,
  type Kubeconfig,
  type KubeconfigOptions,
  kubeconfigPaths,
  noKubeconfig,
  readKubeconfig,
} from './kubeconfig.ts';

export type ClusterConfigs = ReadonlyMap<string, ClusterConfig>;

export type ClusterSource = Pick<KubeconfigSource, 'defaultHome' | 'several' | 'configs' | 'watch'>;

export interface ClusterSourceOptions extends KubeconfigOptions {
  clusters?: readonly string[] | undefined;
}

export class KubeconfigSource {
  /** The cluster of a request with no `/clusters/{name}` prefix. It is chosen once, and may later leave `configs`. */
  readonly defaultHome: string;
  /** Whether `--clusters` was given, even if it names one cluster. */
  readonly several: boolean;
  /** By cluster name. A cluster whose settings have not changed keeps the same ClusterConfig object. */
  configs: ClusterConfigs;
  readonly #options: KubeconfigOptions;
  readonly #entries: ClusterEntries;
  /** A connection reads its `certificate-authority` file once, so a new file counts as a change of settings. */
  readonly #caContents = new WeakMap<ClusterConfig, string | undefined>();

  constructor({ clusters = [], ...options }: ClusterSourceOptions) {
    this.#options = options;
    this.several = clusters.length > 0;
    const listed = this.several ? parseClusterEntries(clusters) : undefined;
    const files = !listed || needsKubeconfig(listed) ? readKubeconfig(options) : undefined;
    this.#entries = listed ?? onlyEntry(files, options);
    if (!files && needsKubeconfig(this.#entries)) throw noKubeconfig(options);

    const contexts = contextsByName(this.#entries, files?.contexts ?? []);
    if (contexts.size === 0) throw new Error(`The kubeconfig ${files?.where} has no contexts.`);
    this.configs = this.#resolve(contexts, files, new Map());
    this.defaultHome = chooseHome(contexts, this.several ? options.context : undefined, files?.currentContext);
  }

  /** Calls `changed` whenever `configs` has changed. Returns a function that stops watching. */
  watch(log: Logger, changed: (configs: ClusterConfigs) => void): () => void {
    let retrying: NodeJS.Timeout | undefined;
    let problem: string | undefined;
    const reload = (): void => {
      clearTimeout(retrying);
      try {
        const next = this.#reread();
        problem = undefined;
        if (sameConfigs(next, this.configs)) return;
        this.configs = next;
        log.info({ clusters: [...next.keys()] }, 'the kubeconfig changed');
        changed(next);
      } catch (error) {
        if (problem !== messageOf(error)) {
          problem = messageOf(error);
          log.error({ reason: problem }, 'the edited kubeconfig cannot be used, so the last good one stays in use');
        }
        // The cure may be a file that is not polled, such as a certificate that the edit names and that comes later.
        retrying = setTimeout(reload, RETRY_MS).unref();
      }
    };
    const stop = pollFiles(() => this.#paths(), reload);
    return () => {
      stop();
      clearTimeout(retrying);
    };
  }

  #paths(): string[] {
    const caFiles = [...this.configs.values()].flatMap(({ cluster }) => cluster.caFile ?? []);
    return [...kubeconfigPaths(this.#options), ...new Set(caFiles)];
  }

  #reread(): ClusterConfigs {
    if (!needsKubeconfig(this.#entries)) return this.#resolve(this.#entries.named, undefined, this.configs);
    const files = readKubeconfig(this.#options);
    if (!files) throw noKubeconfig(this.#options);
    // An empty file is far more likely a failed write than a wish to serve nothing.
    if (files.contexts.length === 0 && !files.currentContext)
      throw new Error(`The kubeconfig ${files.where} is empty.`);
    const present = [...contextsByName(this.#entries, files.contexts)].filter(
      ([, context]) => context === undefined || files.contexts.includes(context),
    );
    return this.#resolve(new Map(present), files, this.configs);
  }

  #resolve(contexts: ClusterEntries['named'], files: Kubeconfig | undefined, earlier: ClusterConfigs): ClusterConfigs {
    const configs = new Map<string, ClusterConfig>();
    for (const [name, context] of contexts) {
      const config = files && context !== undefined ? files.resolve(context) : podConfig();
      const ca = config.cluster.caFile && readFileSync(config.cluster.caFile, 'latin1');
      this.#caContents.set(config, ca);
      const old = earlier.get(name);
      configs.set(name, old && isDeepStrictEqual(old, config) && this.#caContents.get(old) === ca ? old : config);
    }
    return configs;
  }
}

const RETRY_MS = 5000;

function needsKubeconfig({ all, named }: ClusterEntries): boolean {
  return all || [...named.values()].some((context) => context !== undefined);
}

/** Without `--clusters` the context is fixed at the start, so that `kubectl config use-context` moves no gateway. */
function onlyEntry(files: Kubeconfig | undefined, options: KubeconfigOptions): ClusterEntries {
  if (!files && !inPod()) throw noKubeconfig(options);
  const context = files && (options.context ?? currentContextOf(files));
  return { all: false, named: new Map([[clusterNameOf(context ?? IN_CLUSTER), context]]) };
}

function podConfig(): ClusterConfig {
  if (!inPod()) throw new Error(`--clusters names ${IN_CLUSTER}, but kubegate is not running in a pod.`);
  return fromServiceAccount();
}

/** `--context` may give a served context, or the name under which `--clusters` serves it. */
function chooseHome(
  contexts: ClusterEntries['named'],
  wanted: string | undefined,
  current: string | undefined,
): string {
  const names = [...contexts.keys()];
  const serving = (context: string | undefined): string | undefined =>
    context === undefined ? undefined : names.find((name) => contexts.get(name) === context);
  if (wanted === undefined) return serving(current) ?? (names[0] as string);
  const home = serving(wanted) ?? names.find((name) => name === wanted);
  if (home === undefined) throw new Error(`--context "${wanted}" is not among --clusters: ${names.join(', ')}.`);
  return home;
}

function sameConfigs(a: ClusterConfigs, b: ClusterConfigs): boolean {
  return a.size === b.size && [...a].every(([name, config]) => b.get(name) === config);
}
