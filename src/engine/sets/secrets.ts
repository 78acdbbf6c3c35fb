/** Keeps a Secret's values out of diffs and messages. */
import { isJsonObject, type JsonObject, own, valueAt } from '../../kube/object.ts';

const HIDDEN = '***';
/** A shorter value occurs in any text by chance, and to hide it there would tell more than to leave it. */
const MIN_LENGTH = 4;

export function isSecretObject(object: unknown): boolean {
  return own(object, 'apiVersion') === 'v1' && own(object, 'kind') === 'Secret';
}

/** Both sides of a diff with no values. Where they differ they say so, as in `kubectl diff`. */
export function masked(before?: JsonObject, after?: JsonObject): [before?: JsonObject, after?: JsonObject] {
  if (!isSecretObject(before ?? after)) return [before, after];
  const values = [before, after].flatMap(valuesOf);
  // kubectl and other tools keep a copy of the manifest, perhaps of an earlier one, in an annotation.
  const isCopy = (text: unknown): boolean =>
    /"(data|stringData)"\s*:/.test(String(text)) || values.some((value) => String(text).includes(value));
  const mask = (side: JsonObject | undefined, other: JsonObject | undefined, label: string): JsonObject | undefined => {
    const hide = (path: string[], test: (value: unknown) => boolean): JsonObject | undefined => {
      const map = valueAt(side, path);
      const entries = Object.entries(isJsonObject(map) ? map : {}).map(([key, value]) => {
        const differs = (valueAt(other, [...path, key]) ?? value) !== value;
        return [key, !test(value) ? value : differs ? `${HIDDEN} (${label})` : HIDDEN];
      });
      return entries.length > 0 ? Object.fromEntries(entries) : undefined;
    };
    const metadata = { ...(side?.metadata as JsonObject), annotations: hide(['metadata', 'annotations'], isCopy) };
    return side && { ...side, metadata, data: hide(['data'], () => true), stringData: undefined };
  };
  return [mask(before, after, 'before'), mask(after, before, 'after')];
}

/** A text about this manifest, without its values. An admission webhook can quote anything that it was sent. */
export function scrubbed(text: string, manifest: JsonObject): string {
  const values = isSecretObject(manifest) ? valuesOf(manifest).sort((a, b) => b.length - a.length) : [];
  return values.reduce((clean, value) => clean.replaceAll(value, HIDDEN), text);
}

/** Each value as text and in base64. */
function valuesOf(secret: JsonObject | undefined): string[] {
  const texts = (field: string): string[] => Object.values({ ...(own(secret, field) as JsonObject) }).map(String);
  return [
    ...texts('data').flatMap((value) => [value, Buffer.from(value, 'base64').toString().trim()]),
    ...texts('stringData').flatMap((value) => [value.trim(), Buffer.from(value).toString('base64')]),
  ].filter((value) => value.length >= MIN_LENGTH);
}
