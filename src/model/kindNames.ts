import { type ResourceRef, resourceName } from '../kube/object.ts';
import type { KindNames } from './kind.ts';
import { legalName, lowerFirstWord, NameTable, needsPrefix, pascalCase, pluralOf } from './names.ts';

const HELPERS = ['Connection', 'Edge', 'Where', 'OrderBy', 'Column', 'Tally', 'Changes'] as const;
export type Helper = (typeof HELPERS)[number];

/** The types that all kinds share. */
const SHARED_TYPES =
  `Query Mutation Subscription Resource DeletedResource SkippedCluster PageInfo SortDirection String Boolean
  Int Float ID Int64 DateTime Quantity IntOrString JSON StringFilter NumberFilter BooleanFilter DateTimeFilter
  PathFilter Run RunPhase RunObject RunAction PatchType Health HealthFilter`
    .split(/\s+/)
    .concat(HELPERS.map((helper) => `Resource${helper}`));

/**
 * The name of a type that serves a kind's lists. A custom kind's has an underscore, which no Kind can hold,
 * so that installing `VPNConnection` beside `VPN` renames nothing.
 */
export function helperName(kind: { typeName: string; kind: string }, helper: Helper): string {
  return kind.typeName === kind.kind ? kind.typeName + helper : `${kind.typeName}_${helper}`;
}

/** Gives each kind its type name and root fields. */
export class KindNamer {
  readonly types: NameTable;
  readonly #fields: NameTable;

  /** `promised` has the type names of the committed schema, which nothing else may take. */
  constructor(reserved: readonly string[] = [], promised?: ReadonlyMap<string, string>) {
    this.types = new NameTable([...SHARED_TYPES, ...reserved], promised);
    this.#fields = new NameTable(reserved);
  }

  name(ref: ResourceRef, bare: boolean): KindNames & { renamed: string[] } {
    const identity = resourceName(ref);
    const renamed: string[] = [];
    const claim = (table: NameTable, wanted: string, forms?: (name: string) => string[]): string => {
      const name = table.claim(wanted, identity, forms);
      if (name !== wanted) renamed.push(`It is served as ${name}, because ${wanted} is taken.`);
      return name;
    };

    // Of two built-in kinds with one name, such as the two Events, one takes its group as a prefix.
    const prefixed = !bare || needsPrefix(ref.group.split('.')[0] || 'core', ref.kind);
    const prefix = prefixed ? legalName(pascalCase(ref.group)) : '';
    const singular = prefix + pascalCase(ref.kind);
    const typeName = claim(this.types, singular, (name) => [
      name,
      `${name}Input`,
      ...HELPERS.map((helper) => helperName({ typeName: name, kind: ref.kind }, helper)),
    ]);
    const plural = prefix + pluralOf(ref.kind, ref.plural);
    const field = (name: string): string =>
      prefix ? name.replace(/^./, (first) => first.toLowerCase()) : lowerFirstWord(name);
    return {
      typeName,
      getField: claim(this.#fields, field(singular)),
      listField: claim(this.#fields, field(plural)),
      watchField: claim(this.#fields, `watch${plural}`),
      renamed,
    };
  }
}
