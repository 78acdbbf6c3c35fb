import { type Cause, type ErrorCode, GateError, hasCode } from '../../base/errors.ts';

const MAX_CAUSES = 200;

/** Of several faults, the one whose code comes first here gives the refusal its status. */
const REFUSALS: ErrorCode[] = [
  'FORBIDDEN',
  'BAD_USER_INPUT',
  'LIMIT_EXCEEDED',
  'NOT_INSTALLED',
  'NOT_FOUND',
  'CONFLICT',
];

/** Whether the error is about the request, so that the same request would meet it again. */
export function isRefusal(error: unknown): error is GateError {
  return hasCode(error, ...REFUSALS) && error.status !== 429;
}

/** The error's message for a list or a row, whose head names the cluster already. */
export function withoutCluster({ message, cluster }: GateError): string {
  return message.replace(`Cluster "${cluster}": `, '');
}

/** Collects all that is wrong with a request, so that one refusal can list it. */
export class Faults {
  readonly #found: { place: string; line: number; error: GateError }[] = [];

  /** For `.catch`: keeps a refusal, and rethrows any other error. */
  at({ place, line = 0 }: { place: string; line?: number }): (error: unknown) => undefined {
    return (error) => {
      if (!isRefusal(error)) throw error;
      this.#found.push({ place, line, error });
      return undefined;
    };
  }

  throwIfAny(): void {
    const found = this.#found.toSorted((a, b) => a.line - b.line);
    const [worst] = REFUSALS.flatMap((code) => found.filter(({ error }) => error.code === code));
    if (!worst) return;
    const all = found.map(({ place, error }): Cause => ({ field: place, message: withoutCluster(error) }));
    const causes = all.slice(0, MAX_CAUSES);
    const lines = causes.map(({ field, message }) => `${field}: ${message}`);
    if (all.length > causes.length) lines.push(`There are ${all.length - causes.length} more.`);
    const { code, status } = worst.error;
    throw new GateError(code, ['The set is refused.', ...lines].join('\n'), { status, causes });
  }
}
