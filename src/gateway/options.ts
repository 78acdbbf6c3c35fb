import { type Logger, pino } from 'pino';
import { type CoreOptions, DEFAULT_OPTIONS } from '../api/options.ts';
import type { Limits } from '../base/limits.ts';
import { isLoopback, travelsInClear } from '../base/loopback.ts';
import { KubeconfigSource } from '../cluster/connection/clusterSource.ts';
import { inPod } from '../cluster/connection/kubeconfig.ts';
import type { PublicDefinition } from '../model/publicDefinition.ts';
import { BUILT_IN_PLUGINS } from '../plugins/index.ts';
import { checkPlugins } from './checkPlugins.ts';
import { guardPlugin } from './guardPlugin.ts';

type Defaulted = Omit<CoreOptions, 'source' | 'plugins' | 'limits' | 'log' | 'fillsCaches' | 'refusesProxies'>;

/** The flags of `kubegate serve`, by their camel-cased names, with the same defaults. */
export interface GatewayOptions extends Partial<Defaulted> {
  /** Default: `KUBECONFIG`, `~/.kube/config`, or the pod's service account. */
  kubeconfig?: string | undefined;
  /** The default home. Default: the current context. */
  context?: string | undefined;
  /** The entries of `--clusters`. Default: one cluster. */
  clusters?: readonly string[] | undefined;
  /** Kind definitions, besides the built-in ones. */
  plugins?: readonly PublicDefinition[] | undefined;
  limits?: Partial<Limits> | undefined;
  /** Default: warnings and errors, as JSON lines on standard error. */
  log?: Logger | undefined;
}

/** Fills in the defaults and reads the kubeconfig. Throws, with the cause, for options that cannot work. */
export function coreOptions(options: GatewayOptions): CoreOptions {
  const given: GatewayOptions = Object.fromEntries(Object.entries(options).filter(([, value]) => value !== undefined));
  const { host = DEFAULT_OPTIONS.host, plugins = [], limits } = given;
  // Whoever sets up sign-in does not expect a caller who skips it to get the gateway's own rights.
  const isPersonal = isLoopback(host) && !inPod() && !given.authenticationConfig && !given.loginIssuer;
  const auth = given.auth ?? (isPersonal ? 'kubeconfig' : 'token');
  if (auth === 'kubeconfig' && !isLoopback(host)) {
    throw new Error(
      `--auth kubeconfig lends your credentials to every caller, so it does not listen on ${host}. Use --auth token.`,
    );
  }
  if (given.subgraph !== undefined && !/^[A-Za-z]\w{0,31}$/.test(given.subgraph)) {
    throw new Error(
      `--subgraph takes a prefix for GraphQL names, such as K8s: a letter, then up to 31 letters, digits or underscores. "${given.subgraph}" is none.`,
    );
  }
  const source = new KubeconfigSource(given);
  for (const [name, { cluster }] of auth === 'token' ? source.configs : []) {
    if (travelsInClear(cluster.server, cluster.proxyUrl))
      throw new Error(
        `The cluster "${name}" has an http:// server, so callers' tokens would travel in clear. Use https://.`,
      );
  }
  const log = given.log ?? pino({ level: 'warn' }, process.stderr);
  return {
    ...DEFAULT_OPTIONS,
    ...given,
    auth,
    refusesProxies: auth === 'kubeconfig' && !given.auth,
    source,
    plugins: [...BUILT_IN_PLUGINS, ...checkPlugins(plugins).map((plugin) => guardPlugin(plugin, log))],
    limits: { ...DEFAULT_OPTIONS.limits, ...limits },
    log,
  };
}
