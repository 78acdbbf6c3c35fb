export type ScalarName =
  'String' | 'Boolean' | 'Int' | 'Int64' | 'Float' | 'DateTime' | 'Quantity' | 'IntOrString' | 'JSON';

/** What a value looks like, in terms that both GraphQL and OpenAPI can be written from. Shapes have no cycles. */
export type Shape =
  | { form: 'scalar'; scalar: ScalarName }
  | { form: 'list'; items: Shape; nullableItems: boolean }
  | { form: 'map'; values: Shape }
  | ObjectShape;

export interface ObjectShape {
  form: 'object';
  name: string;
  description: string | undefined;
  /** By the property's name in Kubernetes. */
  fields: ReadonlyMap<string, Field>;
  /** Whether it may hold properties besides its fields; those appear under `_extra`. */
  open: boolean;
}

export interface Field {
  key: string;
  /** The key itself wherever that is a legal GraphQL name. */
  name: string;
  description: string | undefined;
  shape: Shape;
}

export const EXTRA_FIELD = '_extra';

export const FREE_FORM: Shape = { form: 'scalar', scalar: 'JSON' };

/** The shape one step down, or undefined where there can be nothing. */
export function shapeBelow(shape: Shape, step: string | number): Shape | undefined {
  if (shape.form === 'scalar') return shape.scalar === 'JSON' ? shape : undefined;
  if (shape.form === 'list') return typeof step === 'number' ? shape.items : undefined;
  if (typeof step === 'number') return undefined;
  if (shape.form === 'map') return shape.values;
  return shape.fields.get(step)?.shape ?? (shape.open ? FREE_FORM : undefined);
}

export function shapeAt(root: Shape, path: readonly (string | number)[]): Shape | undefined {
  return path.reduce<Shape | undefined>((shape, step) => shape && shapeBelow(shape, step), root);
}

/** Whether the schema names each property of this path, as opposed to allowing any. */
export function declares(shape: Shape | undefined, [key, ...rest]: readonly string[]): boolean {
  if (key === undefined) return shape !== undefined;
  return shape?.form === 'object' && declares(shape.fields.get(key)?.shape, rest);
}
