import { createHmac, hash, timingSafeEqual } from 'node:crypto';
import type { IncomingHttpHeaders } from 'node:http';
import { verify } from '@octokit/webhooks-methods';

/** A request's claim to come from somebody who knows the secret. Calling it says whether the claim holds. */
export type Proof = (body: string, secret: string) => boolean | Promise<boolean>;

/** How far a signed time may be from ours. The Standard Webhooks libraries allow the same. */
const MAX_SKEW_SECONDS = 300;

/**
 * GitHub, Gitea and Bitbucket send the HMAC-SHA256 of the body, each in a header of its own. GitLab sends a signature,
 * the secret itself, or both. GitHub's older `X-Hub-Signature: sha1=…` is not accepted.
 */
export function proofsIn(headers: IncomingHttpHeaders): Proof[] {
  const header = (name: string): string => headers[name]?.toString() ?? '';
  const proofs: Proof[] = [];
  const gitea = header('x-gitea-signature');
  const ofBody = [header('x-hub-signature-256'), gitea && `sha256=${gitea}`, header('x-hub-signature')].find((each) =>
    each.startsWith('sha256='),
  );
  if (ofBody) proofs.push((body, secret) => body !== '' && verify(secret, body, ofBody));
  const signatures = header('webhook-signature');
  if (signatures) proofs.push(standardProof(header('webhook-id'), header('webhook-timestamp'), signatures.split(' ')));
  const token = header('x-gitlab-token');
  if (token) proofs.push((_, secret) => headerEquals(token, secret));
  return proofs;
}

export async function isAuthentic(proofs: readonly Proof[], body: string, secret: string): Promise<boolean> {
  return (await Promise.all(proofs.map((proof) => proof(body, secret)))).includes(true);
}

/** GitLab's signing token follows Standard Webhooks: the secret is `whsec_` and a key in base64. */
function standardProof(id: string, timestamp: string, signatures: readonly string[]): Proof {
  return (body, secret) => {
    // Any other secret could decode to a key that is short or empty, with which anybody could sign.
    const [, key] = /^whsec_([\w+/-]{22,}=*)$/.exec(secret) ?? [];
    const isRecent = Math.abs(Date.now() / 1000 - Number(timestamp)) <= MAX_SKEW_SECONDS;
    if (!key || !isRecent) return false;
    const hmac = createHmac('sha256', Buffer.from(key, 'base64')).update(`${id}.${timestamp}.${body}`);
    const expected = `v1,${hmac.digest('base64')}`;
    return signatures.some((signature) => headerEquals(signature, expected));
  };
}

/** Node.js reads a header's bytes as Latin-1. Hashing gives both sides the one length that the comparison needs. */
function headerEquals(header: string, expected: string): boolean {
  const digest = (bytes: Buffer): Buffer => hash('sha256', bytes, 'buffer');
  return timingSafeEqual(digest(Buffer.from(header, 'latin1')), digest(Buffer.from(expected)));
}
