/** The contract's error codes, each with the HTTP status it has unless an error names another. */
export const HTTP_STATUS = {
  BAD_USER_INPUT: 400,
  UNAUTHENTICATED: 401,
  FORBIDDEN: 403,
  NOT_FOUND: 404,
  NOT_INSTALLED: 404,
  ALREADY_EXISTS: 409,
  CONFLICT: 409,
  RUN_FAILED: 424,
  RUN_SUPERSEDED: 424,
  WAIT_TIMEOUT: 424,
  LIMIT_EXCEEDED: 400,
  INTERNAL_SERVER_ERROR: 500,
  OUTCOME_UNKNOWN: 502,
  UNAVAILABLE: 503,
} as const;

export type ErrorCode = keyof typeof HTTP_STATUS;

export interface Cause {
  field: string;
  message: string;
}

/** An error whose message is fit to show to a caller. Any other error is a bug, and is masked. */
export class GateError extends Error {
  readonly code: ErrorCode;
  readonly status: number;
  readonly causes: Cause[] | undefined;
  /** The cluster that it happened in, where a gateway serves several. */
  readonly cluster: string | undefined;

  constructor(code: ErrorCode, message: string, details: { status?: number; causes?: Cause[]; cluster?: string } = {}) {
    super(message);
    this.code = code;
    this.status = details.status ?? HTTP_STATUS[code];
    this.causes = details.causes;
    this.cluster = details.cluster;
  }
}

/** An argument or parameter that cannot be understood. */
export function badArgument(field: string, message: string): GateError {
  return new GateError('BAD_USER_INPUT', `${field}: ${message}`, { causes: [{ field, message }] });
}

const MAX_CAUSES = 50;

/** A well-formed manifest that cannot be stored as it is. */
export function invalidManifest(allCauses: Cause[]): GateError {
  const causes = allCauses.slice(0, MAX_CAUSES);
  const message = causes.map((cause) => `${cause.field}: ${cause.message}`).join('; ');
  return new GateError('BAD_USER_INPUT', message, { status: 422, causes });
}

export function hasCode(error: unknown, ...codes: ErrorCode[]): error is GateError {
  return error instanceof GateError && codes.includes(error.code);
}

/** For `.catch`: turns errors with these codes into `undefined` and rethrows the rest. */
export function ignoring(...codes: ErrorCode[]): (error: unknown) => undefined {
  return (error) => {
    if (hasCode(error, ...codes)) return undefined;
    throw error;
  };
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Shortens a caller's text for quoting in a message. */
export function quote(text: string): string {
  return JSON.stringify(text.length > 120 ? `${text.slice(0, 120)}…` : text);
}

/** The error to show a caller. A bug is logged, and shown without its text, which could hold anything. */
export function presentable(error: unknown, log: { error(details: object, message: string): void }): GateError {
  if (error instanceof GateError) return error;
  const where = error instanceof Error ? /^\s+at (.*)/m.exec(error.stack ?? '')?.[1] : undefined;
  log.error({ problem: messageOf(error), where }, 'unexpected error');
  return new GateError('INTERNAL_SERVER_ERROR', 'Something went wrong in the gateway. Its log has the details.');
}
