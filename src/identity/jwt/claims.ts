import { GateError } from '../../base/errors.ts';
import { jsonIn } from '../../encoding/json.ts';
import { isJsonObject, own } from '../../kube/object.ts';

/** The payload of a JWT. */
export type Claims = Readonly<Record<string, unknown>>;

/** Says why a JWT is not accepted. The reason quotes no claim's value, and is fit to show to the caller. */
export function refusal(reason: string): GateError {
  return new GateError('UNAUTHENTICATED', `The token was not accepted: ${reason}.`);
}

/** The claims of anything that looks like a JWT. Nothing has been verified. */
export function unverifiedClaims(token: string): Claims | undefined {
  const payload = jsonIn(Buffer.from(token.split('.')[1] ?? '', 'base64url').toString());
  return isJsonObject(payload) ? payload : undefined;
}

export function issuerOf({ iss }: Claims): string | undefined {
  // Google leaves the scheme out of some tokens, and the API server makes this same exception.
  if (iss === 'accounts.google.com') return 'https://accounts.google.com';
  return typeof iss === 'string' ? iss : undefined;
}

/** The API server allows this much clock skew for `nbf`, and none for `exp`. */
const NOT_BEFORE_LEEWAY_MS = 60_000;

/** Checks audience and validity period as the API server does, and gives the expiry in milliseconds since 1970. */
export function checkStandardClaims(claims: Claims, audiences: readonly string[]): number {
  for (const name of ['sub', 'nonce', 'at_hash']) textClaim(claims, name, '');
  timeClaim(claims, 'iat');
  if (!textList(claims.aud ?? [], 'aud').some((audience) => audiences.includes(audience))) {
    throw refusal('it is meant for another audience');
  }
  const expiresAt = timeClaim(claims, 'exp');
  if (expiresAt === undefined) throw refusal('it has no "exp" claim');
  if (expiresAt <= Date.now()) throw refusal('it has expired');
  if ((timeClaim(claims, 'nbf') ?? 0) > Date.now() + NOT_BEFORE_LEEWAY_MS) throw refusal('it is not valid yet');
  return expiresAt;
}

/** As in Go, null reads as empty text. Without a `fallback`, the claim is required. */
export function textClaim(claims: Claims, name: string, fallback?: string): string {
  const value = own(claims, name);
  if (value === undefined && fallback === undefined) throw refusal(`it has no "${name}" claim`);
  if (value === undefined || value === null) return fallback ?? '';
  if (typeof value !== 'string') throw refusal(`its "${name}" claim is not text`);
  return value;
}

/** A claim such as `aud` or `groups` is one text, or a list of them. */
export function textList(value: unknown, name: string): string[] {
  const items = [value].flat().map((item) => item ?? '');
  if (!items.every((item) => typeof item === 'string'))
    throw refusal(`its "${name}" claim is not text or a list of texts`);
  return items;
}

/** Whole seconds count, and a number may be written as text. */
function timeClaim(claims: Claims, name: string): number | undefined {
  const value = claims[name];
  if (value === undefined || value === null) return undefined;
  const isNumber = typeof value === 'number' || (typeof value === 'string' && /^-?\d+(\.\d+)?$/.test(value));
  if (!isNumber || !Number.isSafeInteger(Math.trunc(Number(value)))) throw refusal(`its "${name}" claim is not a time`);
  return Math.trunc(Number(value)) * 1000;
}
