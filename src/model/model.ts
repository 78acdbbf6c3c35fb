import { GateError, messageOf, quote } from '../base/errors.ts';
import { turn } from '../base/scheduler.ts';
import { apiVersionOf, compareText, groupOf, type ResourceRef, resourceName } from '../kube/object.ts';
import type { PrinterColumn } from './crd.ts';
import { Deriver } from './deriver.ts';
import { type Documents, mergeDocuments } from './documents.ts';
import {
  defaultSetOf,
  type Kind,
  type KindDefinition,
  type KindName,
  type KindNames,
  type KindSource,
} from './kind.ts';
import { KindNamer } from './kindNames.ts';
import { nameMembers } from './members.ts';
import type { Selection } from './selection.ts';
import type { ObjectShape } from './shape.ts';
import { type UserRule, withUserRule } from './userRules.ts';
import { disagreements } from './variants.ts';

/** An API that was asked for and could not be read. */
export interface FailedApi {
  group: string;
  version: string;
  warning: string;
}

export interface ModelInput {
  definitions: readonly KindDefinition[];
  userRules?: readonly UserRule[] | undefined;
  /** Where clusters differ, a kind has several sources, and the first decides what the others disagree with. */
  sources: readonly KindSource[];
  /** The names of the hand-written types, root fields and `Type.field`s, which nothing else may take. */
  reservedNames?: readonly string[];
  failures?: readonly FailedApi[];
  writable: Selection;
}

/** Everything that is served, at one moment. A change in the cluster makes a new Model. */
export class Model {
  readonly kinds: readonly Kind[];
  readonly failures: readonly FailedApi[];
  readonly #byName = new Map<string, Kind>();

  constructor(kinds: readonly Kind[], failures: readonly FailedApi[]) {
    this.kinds = kinds;
    this.failures = failures;
    for (const kind of kinds) {
      for (const name of [kind.resource, resourceName(kind), `${kind.group}/${kind.kind}`])
        this.#byName.set(name, kind);
    }
  }

  /** By its name in a REST path. */
  named(resource: string): Kind | undefined {
    return resource.includes('/') ? undefined : this.#byName.get(resource);
  }

  /** What to tell a caller for whose name `named` has no kind. kubectl takes `deployments` and `Deployment` too. */
  whyNotServed(name: string): string {
    const [word] = name.toLowerCase().split('.');
    const meant = this.kinds.filter(({ plural, kind }) => plural === word || kind.toLowerCase() === word);
    const general = '/openapi.json lists what is; --resources adds kinds.';
    if (meant.length === 0) return `${quote(name)} is not served. ${general}`;
    const advice = `Did you mean ${meant.map(({ resource }) => resource).join(' or ')}?`;
    // A name with another group may well be that of another kind.
    return `${quote(name)} is not served. ${name.includes('.') ? `${general} ${advice}` : advice}`;
  }

  /** The kind of an object or an owner reference, in whichever version is served. */
  kindOf({ apiVersion, kind }: { apiVersion: string; kind: string }): Kind | undefined {
    return this.#byName.get(`${groupOf(apiVersion)}/${kind}`);
  }

  get(ref: KindName): Kind {
    const kind = this.#byName.get(resourceName(ref));
    if (!kind) throw new GateError('NOT_INSTALLED', `${resourceName(ref)} is not served.`);
    return kind;
  }
}

const ANYTHING = { schema: { 'x-kubernetes-preserve-unknown-fields': true }, definitions: {} };

/** The order of the kinds in the input makes no difference. Other work gets a turn after each kind. */
export async function buildModel(input: ModelInput): Promise<Model> {
  const namer = new KindNamer(input.reservedNames);
  const committed = await deriveKinds({ ...input, sources: [] }, namer, []);
  const kinds = await deriveKinds(input, new KindNamer(input.reservedNames, namer.types.holders), committed);
  return new Model(kinds, input.failures ?? []);
}

/** `committed` is the default set as it is without any cluster. No cluster may take its names. */
async function deriveKinds(
  { definitions, userRules = [], sources, writable, reservedNames = [] }: ModelInput,
  namer: KindNamer,
  committed: readonly Kind[],
): Promise<Kind[]> {
  const variants = new Map<string, KindSource[]>();
  for (const source of sources)
    variants.set(resourceName(source), [...(variants.get(resourceName(source)) ?? []), source]);
  const defaults = defaultSetOf(definitions);
  const defaultNames = new Set(defaults.map(resourceName));
  const others = [...variants]
    .flatMap(([name, [first]]) => (first && !defaultNames.has(name) ? first : []))
    .sort(
      (a, b) => Number(b.builtIn) - Number(a.builtIn) || compareText(a.group, b.group) || compareText(a.kind, b.kind),
    );
  const refs: ResourceRef[] = [...defaults, ...others];
  const served = new Set(refs.map(resourceName));
  const documents = mergeDocuments(defaults, new Map([...served].map((name) => [name, variants.get(name) ?? []])));

  // Every kind is named before any nested type, so that a nested type is the one to give way.
  const named = refs.map(({ group, version, plural, kind, namespaced }) => {
    const ref = { group, version, plural, kind, namespaced };
    const [inDefaultSet, own = []] = [defaultNames.has(resourceName(ref)), variants.get(resourceName(ref))];
    return { ref, inDefaultSet, own, names: namer.name(ref, inDefaultSet || Boolean(own[0]?.builtIn)) };
  });

  const deriver = new Deriver(namer.types, documents.builtIn);
  const kinds: Kind[] = [];
  for (const { ref, inDefaultSet, own, names } of named) {
    await turn();
    const { renamed, ...kindNames } = names;
    const warnings = [...new Set(own.flatMap((source) => source.warnings ?? [])), ...disagreements(own), ...renamed];
    const shape = deriveShape(deriver, documents, ref, kindNames, warnings);
    const matching = definitions.filter(
      ({ group, plural, appliesTo }) =>
        appliesTo?.({ ...ref, shape, hasScale: own.some(({ scale }) => scale) }) ??
        (group === ref.group && plural === ref.plural),
    );
    const applying = withUserRule(matching, userRules, ref);
    kinds.push({
      ...ref,
      ...kindNames,
      ...nameMembers({
        ...ref,
        shape,
        definitions: applying,
        source: own[0],
        printed: printedBy(own),
        served,
        warnings,
        handWritten: reservedNames.flatMap((name) =>
          name.startsWith(`${names.typeName}.`) ? name.slice(names.typeName.length + 1) : [],
        ),
        committed: committed.find((kind) => resourceName(kind) === resourceName(ref)),
      }),
      shape,
      definitions: applying,
      inDefaultSet,
      source: own[0],
      resource: inDefaultSet ? ref.plural : resourceName(ref),
      writable:
        applying.some((definition) => definition.writable) ||
        [ref, ...own].some((each) => writable.includes(each)) ||
        (inDefaultSet && writable.entries.includes(ref.plural)),
      warnings,
    });
  }
  return kinds;
}

/** The first variant's printer columns, and those that only the others have a heading for. */
function printedBy(variants: readonly KindSource[]): PrinterColumn[] {
  const columns: PrinterColumn[] = [];
  for (const { printerColumns = [] } of variants) {
    columns.push(...printerColumns.filter(({ name }) => !columns.some((known) => known.name === name)));
  }
  return columns;
}

/** A kind whose schema is missing or unusable is still served, with all of its content under `_extra`. */
function deriveShape(
  deriver: Deriver,
  documents: Documents,
  ref: ResourceRef,
  { typeName }: KindNames,
  warnings: string[],
): ObjectShape {
  try {
    const document = documents.of(ref);
    if (!document) throw new Error('the cluster publishes none');
    const { shape, renamed } = deriver.kind(typeName, document.schema, document.definitions);
    warnings.push(...renamed);
    return shape;
  } catch (error) {
    warnings.push(
      `No types could be derived from the schema of ${apiVersionOf(ref)} ${ref.kind}: ${messageOf(error)}. Its content is in _extra.`,
    );
    return deriver.kind(typeName, ANYTHING.schema, ANYTHING.definitions).shape;
  }
}
