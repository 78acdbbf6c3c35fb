import {
  type Definitions,
  INT_OR_STRING,
  isBuiltInDefinition,
  type JsonSchema,
  OBJECT_META,
  QUANTITY,
  reachableFrom,
  referenceOf,
  valuesOf,
} from './jsonSchema.ts';
import { legalName, NameTable, needsPrefix, pascalCase, splitDefinitionName } from './names.ts';
import { EXTRA_FIELD, type Field, FREE_FORM, type ObjectShape, type ScalarName, type Shape } from './shape.ts';

/** Where in a kind's schema the deriver stands. */
interface Place {
  /** The name that an object type here would want. */
  name: string;
  /** Tells this place from any other that wants the same name. */
  identity: string;
  definitions: Definitions;
  /** The definitions being expanded, outermost first. */
  within: readonly string[];
  depth: number;
  /** A list that keeps unknown fields keeps those of its items. */
  keepsUnknown?: boolean | undefined;
}

/** Below this, values are JSON: no query could reach them within any sensible depth limit. */
const MAX_DEPTH = 64;
/** Of one kind. Definitions that refer to each other multiply when each use gets a type of its own. */
const MAX_TYPES = 10_000;

const TYPE_META: Record<string, JsonSchema> = { apiVersion: { type: 'string' }, kind: { type: 'string' } };

/** Turns OpenAPI and CRD schemas into shapes. Kubernetes' own named types are derived once and shared by all kinds. */
export class Deriver {
  readonly #names: NameTable;
  readonly #builtIn: Definitions;
  readonly #shared = new Map<string, Shape>();
  readonly #reach = new Map<string, Set<string>>();
  #renamed: string[] = [];
  #types = 0;

  constructor(names: NameTable, builtIn: Definitions) {
    this.#names = names;
    this.#builtIn = builtIn;
  }

  /** `name` is already taken for the kind. `renamed` tells of nested types that could not have their usual name. */
  kind(name: string, schema: JsonSchema, definitions: Definitions): { shape: ObjectShape; renamed: string[] } {
    this.#renamed = [];
    this.#types = 0;
    const metadata = { $ref: OBJECT_META, description: schema.properties?.metadata?.description };
    const whole = { ...schema, properties: { ...schema.properties, ...TYPE_META, metadata } };
    const shape = this.#object(whole, name, { name, identity: name, definitions, within: [], depth: 0 });
    return { shape, renamed: this.#renamed };
  }

  #shape(schema: JsonSchema, place: Place): Shape {
    const reference = referenceOf(schema);
    if (reference !== undefined) return this.#referenced(reference, place);
    if (place.depth > MAX_DEPTH) return FREE_FORM;
    const scalar = scalarOf(schema);
    if (scalar) return { form: 'scalar', scalar };

    const below = { ...place, depth: place.depth + 1, keepsUnknown: false };
    if (schema.type === 'array') {
      const keepsUnknown = place.keepsUnknown || schema['x-kubernetes-preserve-unknown-fields'];
      const items = this.#shape(schema.items ?? {}, { ...below, keepsUnknown });
      return { form: 'list', items, nullableItems: Boolean(schema.items?.nullable) || items === FREE_FORM };
    }
    // With no type, the declared properties are only one possibility: a string or a list is stored too.
    if (!schema.type && schema['x-kubernetes-preserve-unknown-fields']) return FREE_FORM;
    if (Object.keys(schema.properties ?? {}).length > 0) {
      // The API server keeps all of an embedded object's metadata, whatever the schema declares.
      const embedded = schema['x-kubernetes-embedded-resource'] && { ...TYPE_META, metadata: {} };
      return this.#object({ ...schema, properties: { ...schema.properties, ...embedded } }, this.#claim(place), place);
    }
    const values = valuesOf(schema);
    return values ? { form: 'map', values: this.#shape(values, { ...below, name: `${place.name}Value` }) } : FREE_FORM;
  }

  #referenced(reference: string, place: Place): Shape {
    if (reference === QUANTITY) return { form: 'scalar', scalar: 'Quantity' };
    if (reference === INT_OR_STRING) return { form: 'scalar', scalar: 'IntOrString' };
    const schema = this.#builtIn[reference];
    if (!schema || !isBuiltInDefinition(reference)) {
      if (place.within.includes(reference)) return FREE_FORM;
      return this.#shape(place.definitions[reference] ?? {}, { ...place, within: [...place.within, reference] });
    }
    // Judged from the definitions and not from the way here, so that a type is the same whichever kind reaches it first.
    if (this.#leadsBackTo(reference, place.within.at(-1))) return FREE_FORM;
    let shape = this.#shared.get(reference);
    if (!shape) {
      const name = nestedTypeName(reference, schema);
      shape = this.#shape(schema, {
        name,
        identity: reference,
        definitions: this.#builtIn,
        within: [reference],
        depth: 0,
      });
      this.#shared.set(reference, shape);
    }
    return shape;
  }

  #leadsBackTo(reference: string, user: string | undefined): boolean {
    if (user === undefined) return false;
    const reach = this.#reach.get(reference) ?? reachableFrom({ $ref: reference }, this.#builtIn);
    this.#reach.set(reference, reach);
    return reach.has(user);
  }

  #claim({ name, identity }: Place): string {
    const claimed = this.#names.claim(name, identity, (each) => [each, `${each}Input`]);
    if (claimed !== name) this.#renamed.push(`The type of ${identity} is named ${claimed}, because ${name} is taken.`);
    return claimed;
  }

  #object(schema: JsonSchema, name: string, place: Place): ObjectShape {
    if (++this.#types > MAX_TYPES) throw new Error(`it has more than ${MAX_TYPES} object types`);
    const properties = new Map(Object.entries(schema.properties ?? {}));
    const keys = [...properties.keys()].sort();
    const usable = (key: string): boolean => key === legalName(key) && key !== EXTRA_FIELD;
    const fieldNames = new NameTable([EXTRA_FIELD, ...keys.filter(usable)]);
    const fields = new Map<string, Field>();
    for (const key of keys) {
      const property = properties.get(key) ?? {};
      const shape = this.#shape(property, {
        ...place,
        name: name + (pascalCase(key) || '_'),
        identity: `${place.identity}.${key}`,
        depth: place.depth + 1,
        keepsUnknown: false,
      });
      const fieldName = usable(key) ? key : fieldNames.claim(legalName(key), key);
      fields.set(key, { key, name: fieldName, description: property.description, shape });
    }
    const open = place.keepsUnknown || schema['x-kubernetes-preserve-unknown-fields'] || schema.additionalProperties;
    return { form: 'object', name, description: schema.description, fields, open: Boolean(open) };
  }
}

function scalarOf(schema: JsonSchema): ScalarName | undefined {
  if (schema['x-kubernetes-int-or-string'] || schema.format === 'int-or-string') {
    // A CRD marks a quantity only by its pattern. Some widen that to take a percentage, which is no quantity.
    const { pattern = '' } = schema;
    return pattern.includes('[KMGTPE]i') && !pattern.includes('%') ? 'Quantity' : 'IntOrString';
  }
  switch (schema.type) {
    case 'string':
      return schema.format === 'date-time' ? 'DateTime' : 'String';
    case 'integer':
      return schema.format === 'int32' ? 'Int' : 'Int64';
    case 'number':
      return 'Float';
    case 'boolean':
      return 'Boolean';
    default:
      return undefined;
  }
}

/** The OpenAPI name, with its package in front where another package keeps that name. */
function nestedTypeName(reference: string, schema: JsonSchema): string {
  const { area, short } = splitDefinitionName(reference);
  // A kind inside another object, such as a StatefulSet's claim template, has no identity and so is no Resource.
  if (schema['x-kubernetes-group-version-kind'] && schema.properties?.metadata) return `Embedded${short}`;
  return needsPrefix(area, short) ? pascalCase(area) + short : short;
}
