import { setFlagsFromString } from 'node:v8';
import { type Command, InvalidArgumentError } from 'commander';
import { readTls, type Tls } from '../api/http/tls.ts';
import { DEFAULT_OPTIONS } from '../api/options.ts';
import { messageOf } from '../base/errors.ts';
import { flagOf, LIMIT_NAMES, LIMITS, type Limits } from '../base/limits.ts';
import { inPod } from '../cluster/connection/kubeconfig.ts';
import type { AuthMode } from '../identity/authenticator.ts';
import {
  clusterFlags,
  commaList,
  createLogger,
  flag,
  logLevelFlag,
  portFlag,
  subcommand,
  toggle,
  wholeNumber,
} from './flags.ts';
import { type KindFlags, kindFlags, kinds, pluginsOf } from './kindFlags.ts';
import { stopSignal, untilAborted } from './signals.ts';

interface ServeFlags extends KindFlags, Limits {
  host: string;
  port: number;
  auth?: AuthMode;
  shareTokens: boolean;
  readOnly: boolean;
  corsOrigin?: string[];
  tlsCert?: string;
  tlsKey?: string;
  watchSeconds: number;
  drainSeconds?: number;
  logLevel: string;
}

const POD_DRAIN_SECONDS = 5;

export function serveCommand(): Command {
  return subcommand('serve', 'serve the gateway on your clusters', [
    ...clusterFlags(),
    ...kindFlags(),
    flag('--preload <kinds>', 'served kinds to cache before the gateway is ready, and for good').argParser(kinds),
    flag('--host <address>', 'the address to listen on').default(DEFAULT_OPTIONS.host),
    portFlag(),
    flag('--metrics-port <n>', 'serve /metrics on this port instead, in plain HTTP').argParser(wholeNumber(0, 65_535)),
    flag('--auth <mode>', 'default: kubeconfig on loopback outside a pod with no sign-in, else token').choices([
      'token',
      'kubeconfig',
    ]),
    toggle('--share-tokens', "send a caller's Kubernetes token to every cluster that they ask, not only to home"),
    flag(
      '--authentication-config <path>',
      "an AuthenticationConfiguration: accept its issuers' JWTs, and impersonate their users",
    ),
    flag('--login-issuer <url>', 'the OpenID provider at which the pages sign in'),
    flag('--login-client-id <id>', 'the client that they sign in as'),
    flag('--login-client-secret <secret>', 'for a provider that demands one; it stays in the gateway'),
    flag(
      '--login-scopes <scopes>',
      'default: openid,email,profile,offline_access, as far as the provider has them',
    ).argParser(commaList),
    flag('--health-rules <path>', "health rules for your own kinds, as in Flux's healthCheckExprs"),
    flag('--subgraph <prefix>', 'also serve /subgraph for Apollo Federation, with names such as K8sNode'),
    toggle('--read-only', 'answer every write with FORBIDDEN'),
    flag('--cors-origin <origins>', 'origins that browsers may call from').argParser(origins),
    flag('--tls-cert <path>', 'serve HTTPS with this PEM certificate, which is read again when it changes'),
    flag('--tls-key <path>', 'and this PEM key'),
    flag('--watch-seconds <n>', 'how often each watch is renewed')
      .default(DEFAULT_OPTIONS.watchSeconds)
      .argParser(wholeNumber(1, 3600)),
    flag(
      '--drain-seconds <n>',
      `on SIGTERM, serve until no request has come for this long: ${POD_DRAIN_SECONDS} in a pod, else 0`,
    ).argParser(wholeNumber(0, 3600)),
    logLevelFlag(),
    ...LIMIT_NAMES.map((name) =>
      flag(`${flagOf(name)} <n>`, `the most ${LIMITS[name].what}`)
        .default(LIMITS[name].default)
        .argParser(wholeNumber(1)),
    ),
  ]).action(serve);
}

async function serve(flags: ServeFlags): Promise<void> {
  // A log line has only the top frame, and collecting the rest is most of what an error costs.
  Error.stackTraceLimit = 2;
  // Left to itself, V8 lets garbage grow to three times what is live, and most of what is live here is the cache.
  setFlagsFromString('--heap-growing-percent=30');
  // Code that has filled a cache also serves requests. V8 would go on making all its objects as if they were to last.
  setFlagsFromString('--no-allocation-site-pretenuring');
  const stopped = stopSignal();
  const limits = Object.fromEntries(LIMIT_NAMES.map((name) => [name, flags[name]])) as Limits;
  const log = createLogger(flags.logLevel);
  const options = { ...flags, corsOrigins: flags.corsOrigin, tls: tlsOf(flags), limits, log };

  const { startGateway } = await import('../gateway/gateway.ts');
  const gateway = await startGateway({ ...options, plugins: await pluginsOf(flags) });
  await untilAborted(stopped);
  log.info('shutting down');
  await gateway.drain(flags.drainSeconds ?? (inPod() ? POD_DRAIN_SECONDS : 0));
  await gateway.close();
}

function tlsOf({ tlsCert, tlsKey }: ServeFlags): Tls | undefined {
  if (!tlsCert && !tlsKey) return undefined;
  if (!tlsCert || !tlsKey) throw new Error('--tls-cert and --tls-key go together.');
  try {
    return readTls({ cert: tlsCert, key: tlsKey });
  } catch (error) {
    throw new Error(`Cannot use --tls-cert and --tls-key: ${messageOf(error)}`);
  }
}

/** A browser sends an origin with no path, in lower case. */
function origins(value: string, earlier: string[] = []): string[] {
  const added = commaList(value).map((each) => {
    const url = URL.parse(each);
    if (!url?.protocol.startsWith('http') || url.pathname !== '/')
      throw new InvalidArgumentError('An origin looks like https://dashboard.example.com.');
    return url.origin;
  });
  return [...earlier, ...added];
}
