import { badArgument, type Cause, GateError, invalidManifest } from '../../base/errors.ts';

export interface Status {
  kind?: string;
  code?: number;
  reason?: string;
  message?: string;
  details?: { name?: string; uid?: string; causes?: { field?: string; message?: string; reason?: string }[] };
}

/** The resource version or `continue` token is too old: list again. */
export class ExpiredError extends GateError {
  constructor() {
    super('UNAVAILABLE', 'The API server no longer has that version of the list. Try again.');
  }
}

/** The API server's own CONFLICT: the object is no longer as the write expected, and a new attempt may pass. */
export class ConflictError extends GateError {
  constructor(message: string, causes: Cause[] | undefined) {
    super('CONFLICT', message, { causes });
  }
}

/** An eviction that a disruption budget stands in the way of. */
export class BudgetRefusal extends GateError {
  /** False where the pod has several budgets, which no eviction gets past. */
  readonly mayPass: boolean;

  constructor(message: string, mayPass: boolean) {
    super('CONFLICT', message);
    this.mayPass = mayPass;
  }
}

/** The API server sends these as 429, 403 or 500, although it is neither busy, nor refusing the caller, nor broken. */
export function budgetRefusal({ message = '', details }: Status): BudgetRefusal | undefined {
  if (message.startsWith('This pod has more than one PodDisruptionBudget')) return new BudgetRefusal(message, false);
  const cause = details?.causes?.find(({ reason }) => reason === 'DisruptionBudget');
  return cause && new BudgetRefusal(`${message} ${cause.message?.replace(/\.?$/, '.')}`, true);
}

/**
 * Whether a refusal is the API server's own, and not that of a proxy which has no route to it. For an API group that it
 * lacks, the API server sends the same plain text as Traefik does, so only the headers that it always sets can tell.
 * An old one with no audit policy may set only the last.
 */
export function isFromApiServer({ kind }: Status, headers: Record<string, unknown>): boolean {
  return (
    kind === 'Status' ||
    'audit-id' in headers ||
    'x-kubernetes-pf-flowschema-uid' in headers ||
    headers['cache-control'] === 'no-cache, private'
  );
}

/** Translates a refusal by the API server. `mayHaveWritten` is true for a write that is not a dry run. */
export function statusError(code: number, status: Status, mayHaveWritten = false): GateError {
  const message = status.message ?? `The API server answered with HTTP ${code}.`;
  const byBudget = budgetRefusal(status);
  if (byBudget) return byBudget;
  const causes = code === 400 || code === 422 || code === 500 ? fieldCauses(status) : [];
  if (causes.length > 0) return invalidManifest(causes);
  switch (code) {
    case 400:
    case 405:
    case 415:
    case 422:
      return new GateError('BAD_USER_INPUT', message, { status: code === 422 ? 422 : 400 });
    case 401:
      return new GateError('UNAUTHENTICATED', 'The API server did not accept the credentials.');
    case 403:
      return new GateError('FORBIDDEN', message);
    case 404:
      // A missing object is named in the details; a missing kind has none.
      return new GateError(status.details?.name ? 'NOT_FOUND' : 'NOT_INSTALLED', message);
    case 409:
      return status.reason === 'AlreadyExists'
        ? new GateError('ALREADY_EXISTS', message)
        : new ConflictError(message, statusCauses(status));
    case 410:
      return new ExpiredError();
    case 413:
      return new GateError('LIMIT_EXCEEDED', `The API server refused the size: ${message}`, { status: 413 });
    case 429:
    case 503:
      return new GateError('UNAVAILABLE', `The API server is not taking requests: ${message}`);
    default:
      if (/request is too large|larger than max/.test(message)) return statusError(413, status);
      if (/^failed to (create typed patch|convert new) object/.test(message)) return statusError(422, status);
      if (message.startsWith('strconv.ParseUint')) return badArgument('resourceVersion', 'is not a resource version');
      return mayHaveWritten
        ? outcomeUnknown(message)
        : new GateError('UNAVAILABLE', `The API server failed: ${message}`);
  }
}

export function outcomeUnknown(why: string): GateError {
  return new GateError(
    'OUTCOME_UNKNOWN',
    `The write was sent but not confirmed (${why}). It may have been stored: read the object before you repeat it.`,
  );
}

function statusCauses(status: Status): Cause[] | undefined {
  return status.details?.causes?.map(({ field = '', message = '' }) => ({ field: field.replace(/^\./, ''), message }));
}

const KEPT_AT_EACH_END = 200;
/** Finds what `abridged` has left of a message, within a longer text. */
export const ABRIDGED = new RegExp(`.{${KEPT_AT_EACH_END}} … .{${KEPT_AT_EACH_END}}`, 'gs');

/** A refused value can be a whole pod template. The reason comes after it. */
function abridged(message: string): string {
  if (message.length <= 3 * KEPT_AT_EACH_END) return message;
  return `${message.slice(0, KEPT_AT_EACH_END)} … ${message.slice(-KEPT_AT_EACH_END)}`;
}

/** Some refusals quote the whole object, Secret data included. Of those, only the field is passed on. */
function fieldCauses(status: Status): Cause[] {
  const message = status.message ?? '';
  const found = (pattern: RegExp, describe: (match: RegExpExecArray) => string): Cause[] =>
    [...message.matchAll(pattern)].map((match) => ({ field: match[1] ?? '', message: describe(match) }));
  const named = [
    ...found(/(?<!\\)unknown field "([^"]+)"/g, () => 'is not a field that this cluster knows'),
    ...found(/ \.([^\s:]+): field not declared in schema/g, () => 'is not a field that this cluster knows'),
    ...found(/ \.(\S+): ((?:duplicate entries|element \d+: associative list) .*)/g, (match) => match[2] ?? ''),
    ...found(/Go struct field \w*\.(\S+) of type (\S+)/g, (match) => `must be of type ${match[2]}`),
  ];
  if (named.length > 0) return named;
  return (statusCauses(status) ?? [])
    .filter(({ field }) => field !== '')
    .map(({ field, message }) => ({
      field,
      message: abridged(field === 'patch' ? message.slice(message.lastIndexOf('": ') + 3) : message),
    }));
}
