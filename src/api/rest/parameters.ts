import { badArgument, quote } from '../../base/errors.ts';

export type Query = Record<string, string | string[] | undefined>;

/** A request's query string. A parameter that the route does not take is refused, never ignored. */
export class Parameters {
  readonly #query: Query;

  /** A name that ends in a dot stands for all that begin with it. */
  constructor(query: Query, allowed: readonly string[]) {
    this.#query = query;
    const unknown = Object.keys(query).find(
      (name) => !allowed.some((each) => (each.endsWith('.') ? name.startsWith(each) : name === each)),
    );
    if (unknown === undefined) return;
    const known = allowed.map((name) => (name.endsWith('.') ? `${name}<column>` : name)).join(', ') || 'none';
    throw badArgument(unknown.slice(0, 120), `is not a parameter of this route, which takes ${known}`);
  }

  names(): string[] {
    return Object.keys(this.#query);
  }

  text(name: string): string | undefined {
    const value = this.#query[name];
    if (Array.isArray(value)) throw badArgument(name, 'may be given only once');
    return value;
  }

  /** Each value of a parameter that may be repeated, with its commas left alone. */
  each(name: string): string[] {
    return [this.#query[name] ?? []].flat();
  }

  /** Takes commas, and a parameter that is repeated. */
  list(name: string): string[] | undefined {
    const value = this.#query[name];
    return value === undefined
      ? undefined
      : [value].flat().flatMap((each) => each.split(',').map((item) => item.trim()));
  }

  /** A bare `?dryRun`, and Kubernetes' own `dryRun=All`, are true. */
  boolean(name: string): boolean | undefined {
    const value = this.text(name);
    if (value === undefined) return undefined;
    return value === '' || (name === 'dryRun' && value === 'All') || toBoolean(name, value);
  }

  wholeNumber(name: string): number | undefined {
    const value = this.text(name);
    if (value !== undefined && !/^\d+$/.test(value))
      throw badArgument(name, `must be a whole number, not ${quote(value)}`);
    return value === undefined ? undefined : Number(value);
  }
}

export function toBoolean(name: string, value: string): boolean {
  if (!/^(true|false|1|0)$/i.test(value)) throw badArgument(name, `must be true or false, not ${quote(value)}`);
  return /^(true|1)$/i.test(value);
}
