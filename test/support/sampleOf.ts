/** A value with something at every property path of a JSON Schema. `resolve` follows a `$ref`. */
export function sampleOf(schema, resolve) {
  if (schema.$ref) return sampleOf(resolve(schema.$ref), resolve);
  if (schema['x-kubernetes-int-or-string'] || schema.oneOf?.[0].type) return '1';
  const values = schema.additionalProperties;
  const type = [schema.type ?? 'object'].flat()[0];
  if (type === 'array') return [sampleOf(schema.items, resolve)];
  // The text is a time, a quantity, a name and base64 wherever one of those is needed.
  if (type === 'string') return schema.format === 'date-time' ? '2030-01-02T03:04:05Z' : '1234';
  if (type !== 'object') return { integer: 7, number: 0.5, boolean: true }[type];
  const sample = Object.entries(schema.properties ?? {}).map(([key, each]) => [key, sampleOf(each, resolve)]);
  if (typeof values === 'object') sample.push(['example.com/key', sampleOf(values, resolve)]);
  else if (schema['x-kubernetes-preserve-unknown-fields']) sample.push(['un-declared', { deep: [1] }]);
  return Object.fromEntries(sample);
}
