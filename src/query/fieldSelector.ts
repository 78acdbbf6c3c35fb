import { badArgument, GateError, quote } from '../base/errors.ts';
import { type KubeObject, resourceName, valueAt } from '../kube/object.ts';
import type { AnyKind } from '../model/anyKind.ts';
import type { Kind } from '../model/kind.ts';
import type { Shape } from '../model/shape.ts';
import type { ObjectFilter } from './filter.ts';
import { resolvePath } from './path.ts';

export interface FieldTerm {
  field: string;
  equal: boolean;
  value: string;
}

/** The API server's field labels that are not plain paths: the first of these paths with a value counts. */
const ALIASES: Record<string, Record<string, string[]>> = {
  pods: { 'spec.host': ['spec.nodeName'], 'status.podIPs': [] },
  events: { source: ['source.component', 'reportingComponent'] },
  'jobs.batch': { 'status.successful': ['status.succeeded'] },
};

/** Reads kubectl's `--field-selector` grammar, in which spaces count and `\` escapes `\`, `,` and `=`. */
export function parseFieldSelector(selector: string): FieldTerm[] {
  return (selector.match(/(?:\\.?|[^,\\])+/gs) ?? []).flatMap((term) => {
    const operator = /!=|==|=/.exec(term);
    if (!operator) throw badArgument('fieldSelector', `${quote(term)} has no =, == or !=`);
    const value = term.slice(operator.index + operator[0].length).replace(/\\(.?)|=/gs, (found, escaped) => {
      if (escaped && '\\,='.includes(escaped)) return escaped;
      throw badArgument('fieldSelector', `${quote(found)} in ${quote(term)} must be written as \\\\, \\, or \\=`);
    });
    const field = term.slice(0, operator.index);
    return field === '' && value === '' ? [] : [{ field, equal: operator[0] !== '!=', value }];
  });
}

export function compileFieldSelector(terms: readonly FieldTerm[], kind: Kind): ObjectFilter[] {
  return terms.map(({ field, equal, value }) => {
    const aliases = ALIASES[resourceName(kind)] ?? {};
    const paths = (Object.hasOwn(aliases, field) ? (aliases[field] ?? []) : [field]).map((text) => {
      const resolved = resolvePath('fieldSelector', text, kind.shape);
      if (resolved.shape.form !== 'scalar') throw badArgument('fieldSelector', `${quote(field)} is not a single value`);
      return resolved;
    });
    const matchesAbsent = absentValues(paths[0]?.shape, field, kind).includes(value);
    const test = (object: KubeObject): boolean => {
      for (const { path } of paths) {
        const found = valueAt(object, path);
        if (found === undefined || found === null || found === '') continue;
        // A free-form path can lead to an object, which equals no text.
        return (typeof found !== 'object' && String(found) === value) === equal;
      }
      return matchesAbsent === equal;
    };
    return { test };
  });
}

/** For a list over these kinds. Each must have the fields, as with kubectl, and compares them as its own list would. */
export function compileAcrossKinds(terms: readonly FieldTerm[], any: AnyKind, kinds: readonly Kind[]): ObjectFilter[] {
  if (terms.length === 0) return [];
  const byKind = new Map<Kind | undefined, ObjectFilter[]>();
  for (const kind of kinds) {
    try {
      byKind.set(kind, compileFieldSelector(terms, kind));
    } catch (error) {
      const [cause] = (error instanceof GateError && error.causes) || [];
      throw cause ? badArgument(cause.field, `for ${kind.resource}, ${cause.message}`) : error;
    }
  }
  return terms.map((_, at) => ({ test: (object) => byKind.get(any.kindOf(object))?.[at]?.test(object) ?? false }));
}

/** The API server compares a missing value as its zero value in a built-in kind, and as empty in a custom one. */
function absentValues(shape: Shape | undefined, field: string, { source }: Kind): string[] {
  const scalar = shape?.form === 'scalar' ? shape.scalar : 'String';
  const zero = scalar === 'Boolean' ? 'false' : ['Int', 'Int64', 'Float'].includes(scalar) ? '0' : '';
  if (source?.builtIn) return [zero];
  return source?.selectableFields?.includes(field) ? [''] : ['', zero];
}

/** The one name that a selector confines a list to. RBAC can grant a list of just that. */
export function exactName(terms: readonly FieldTerm[]): string | undefined {
  return terms.find(({ field, equal, value }) => field === 'metadata.name' && equal && value !== '')?.value;
}
