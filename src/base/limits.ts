import { GateError } from './errors.ts';

const MiB = 1024 * 1024;

/** Every limit, by the camel-cased name of its flag. The CLI makes its flags from this table. */
export const LIMITS = {
  maxBodyBytes: { default: 3 * MiB, status: 413, what: 'bytes in a request body' },
  maxSetBytes: { default: 16 * MiB, status: 413, what: 'bytes in an apply set' },
  maxSetObjects: { default: 1000, status: 413, what: 'objects in an apply set' },
  maxDepth: { default: 32, status: 400, what: 'levels in a query' },
  maxTokens: { default: 50_000, status: 400, what: 'tokens in a query or a YAML manifest' },
  maxItems: { default: 10_000, status: 400, what: 'items in one list' },
  maxWork: { default: 2_000_000, status: 400, what: 'resolved values in one operation' },
  maxLiveReads: { default: 100, status: 400, what: 'live reads and log fetches in one operation' },
  maxNameReviews: { default: 100, status: 400, what: 'access reviews of single objects in one operation' },
  maxWaitSeconds: { default: 3600, status: 400, what: 'seconds in one wait' },
  maxCallerStreams: { default: 1000, status: 429, what: 'subscriptions and waits for one caller' },
  maxStreams: { default: 10_000, status: 429, what: 'subscriptions and waits in all' },
  maxUnsentBytes: { default: 16 * MiB, status: 429, what: 'unsent bytes for one subscriber' },
  maxMessageBytes: { default: 32 * MiB, status: 400, what: 'bytes in one message of a WebSocket or an event stream' },
  maxCallerBytes: { default: 64 * MiB, status: 429, what: 'bytes of requests and answers held for one caller' },
  maxHeldBytes: { default: 128 * MiB, status: 429, what: 'bytes of requests and answers held in all' },
  maxLogBytes: { default: MiB, status: 400, what: 'bytes of logs in one GraphQL field (the tail is kept)' },
  maxBadTokens: { default: 50, status: 429, what: 'rejected tokens a second' },
} as const;

export type LimitName = keyof typeof LIMITS;
export type Limits = Record<LimitName, number>;

export const LIMIT_NAMES = Object.keys(LIMITS) as LimitName[];
export const DEFAULT_LIMITS = Object.fromEntries(LIMIT_NAMES.map((name) => [name, LIMITS[name].default])) as Limits;

export function flagOf(name: string): string {
  return `--${name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
}

export function limitExceeded(limits: Limits, name: LimitName, advice = ''): GateError {
  const { what, status } = LIMITS[name];
  const message = `Over the limit of ${limits[name]} ${what} (${flagOf(name)}). ${advice}`;
  return new GateError('LIMIT_EXCEEDED', message.trimEnd(), { status });
}
