/** Keeps a Secret's values out of diffs and messages. */
import { GateError } from '../../base/errors.ts';
import { ABRIDGED } from '../../cluster/connection/statusError.ts';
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

/**
 * A text about an object, without the values of these versions of it. Admission can quote anything that it was sent,
 * which includes the stored version.
 */
export function scrubbed(text: string, ...versions: (object | undefined)[]): string {
  const values = versions.filter(isSecretObject).flatMap(valuesOf);
  // The two ends of an abridged text can each hold a part of a value.
  const whole = values.length > 0 ? text.replace(ABRIDGED, HIDDEN) : text;
  return values.sort((a, b) => b.length - a.length).reduce((clean, value) => clean.replaceAll(value, HIDDEN), whole);
}

/** The error with a message that is `scrubbed`. */
export function withoutSecrets<Failure>(error: Failure, ...versions: (object | undefined)[]): Failure | GateError {
  if (!(error instanceof GateError)) return error;
  const message = scrubbed(error.message, ...versions);
  return message === error.message
    ? error
    : new GateError(error.code, message, { status: error.status, cluster: error.cluster });
}

/** Each value as it was given, in base64 as the API server writes it, as text, and as that text within quotes. */
function valuesOf(secret: object | undefined): string[] {
  const formsIn = (field: string, encoding: BufferEncoding): string[] =>
    Object.values({ ...(own(secret, field) as JsonObject) }).flatMap((value) => {
      const bytes = Buffer.from(String(value), encoding);
      const text = bytes.toString().trim();
      return [String(value).trim(), bytes.toString('base64'), text, JSON.stringify(text).slice(1, -1)];
    });
  const forms = new Set([...formsIn('data', 'base64'), ...formsIn('stringData', 'utf8')]);
  return [...forms].filter((value) => value.length >= MIN_LENGTH);
}
