// Compares two OpenAPI documents by meaning: a reference or an `anyOf` may replace what it stands for.

interface Schema {
  $ref?: string;
  anyOf?: Schema[];
  oneOf?: Schema[];
  type?: string | string[];
  enum?: unknown[];
  required?: string[];
  properties?: Record<string, Schema>;
  items?: Schema;
  additionalProperties?: Schema | boolean;
}

interface Parameter {
  $ref?: string;
  name: string;
  in: string;
  required?: boolean;
  schema: Schema;
}

interface Message {
  $ref?: string;
  required?: boolean;
  content?: Record<string, { schema: Schema }>;
}

interface Operation {
  operationId: string;
  parameters?: Parameter[];
  requestBody?: Message;
  responses: Record<string, Message>;
}

export interface OpenApiDocument {
  paths: Record<string, { parameters?: Parameter[] } & Partial<Record<(typeof METHODS)[number], Operation>>>;
  components: { schemas: Record<string, Schema> };
}

const METHODS = ['get', 'post', 'put', 'patch', 'delete'] as const;

/** What a client that was generated from the released document relies on, and the current one no longer says. */
export function openApiBreaks(released: OpenApiDocument, current: OpenApiDocument): string[] {
  const breaks: string[] = [];
  const compared = new Set<Schema>();

  function compareSchemas(at: string, before: Schema, after: Schema | undefined, mayLose?: string): void {
    if (!after) return void breaks.push(`${at} is gone.`);
    const candidates = alternativesOf(current, after);
    for (const old of alternativesOf(released, before)) {
      const typesNow = candidates.flatMap(({ type }) => type ?? []);
      const lost = [old.type ?? []].flat().filter((type) => type !== mayLose && !typesNow.includes(type));
      if (lost.length > 0) breaks.push(`${at} is no longer ${lost.join(' or ')}.`);
      const values = candidates.flatMap((each) => each.enum ?? []);
      const lostValues = old.enum?.filter((value) => value !== null && !values.includes(value)) ?? [];
      if (lostValues.length > 0) breaks.push(`${at} lost the values ${lostValues.join(', ')}.`);
      if (compared.has(old)) continue;
      compared.add(old);
      const now = closestTo(old, candidates);
      for (const name of old.required ?? []) {
        if (!now?.required?.includes(name)) breaks.push(`${at}.${name} is no longer always there.`);
      }
      for (const [name, child] of Object.entries(old.properties ?? {})) {
        compareSchemas(`${at}.${name}`, child, now?.properties?.[name]);
      }
      if (old.items) compareSchemas(`${at}[]`, old.items, now?.items);
      if (typeof old.additionalProperties === 'object') {
        compareSchemas(`${at}.*`, old.additionalProperties, now?.additionalProperties as Schema | undefined);
      }
    }
  }

  function compareMessages(at: string, before: Message, after: Message | undefined): void {
    if (!after) return void breaks.push(`${at} is gone.`);
    for (const [type, { schema }] of Object.entries(resolve(released, before).content ?? {})) {
      // The release spelt every object as nullable, but never took or gave null for a whole message.
      compareSchemas(`${at} as ${type}`, schema, resolve(current, after).content?.[type]?.schema, 'null');
    }
  }

  function compareParameters(at: string, before: Parameter[], after: Parameter[]): void {
    const byName = (document: OpenApiDocument, parameters: Parameter[]): Map<string, Parameter> =>
      new Map(
        parameters.map((each) => resolve(document, each)).map((each) => [`${each.in} parameter ${each.name}`, each]),
      );
    const [old, now] = [byName(released, before), byName(current, after)];
    for (const [name, { schema }] of old) compareSchemas(`${at}: ${name}`, schema, now.get(name)?.schema);
    for (const [name, { required }] of now) {
      if (required && !old.get(name)?.required) breaks.push(`${at}: ${name} is now required.`);
    }
  }

  function compareOperations(at: string, before: Operation, after: Operation | undefined): void {
    if (!after) return void breaks.push(`${at} is gone.`);
    if (before.operationId !== after.operationId) breaks.push(`${at} is no longer called ${before.operationId}.`);
    compareParameters(at, before.parameters ?? [], after.parameters ?? []);
    if (before.requestBody) compareMessages(`${at}: the body`, before.requestBody, after.requestBody);
    else if (after.requestBody?.required) breaks.push(`${at} now requires a body.`);
    for (const [status, response] of Object.entries(before.responses)) {
      compareMessages(`${at}: the answer ${status}`, response, after.responses[status]);
    }
  }

  for (const [path, item] of Object.entries(released.paths)) {
    for (const method of METHODS) {
      const operation = item[method];
      if (operation) compareOperations(`${method.toUpperCase()} ${path}`, operation, current.paths[path]?.[method]);
    }
  }
  const renamed = Object.keys(released.components.schemas).filter((name) => !current.components.schemas[name]);
  return [...breaks, ...renamed.map((name) => `The schema ${name} is gone.`)];
}

function resolve<T extends { $ref?: string }>(document: OpenApiDocument, value: T): T {
  const steps = value.$ref?.split('/').slice(1);
  return steps
    ? (steps.reduce<unknown>((parent, step) => (parent as Record<string, unknown>)[step], document) as T)
    : value;
}

function alternativesOf(document: OpenApiDocument, schema: Schema): Schema[] {
  const resolved = resolve(document, schema);
  return (resolved.anyOf ?? resolved.oneOf)?.flatMap((each) => alternativesOf(document, each)) ?? [resolved];
}

/** Of several alternatives, the one that has most of this schema's properties. */
function closestTo(schema: Schema, candidates: Schema[]): Schema | undefined {
  const shared = ({ properties = {} }: Schema): number =>
    Object.keys(schema.properties ?? {}).filter((name) => name in properties).length;
  return candidates.filter(({ type }) => type !== 'null').sort((a, b) => shared(b) - shared(a))[0];
}
