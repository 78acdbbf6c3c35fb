import { hash, timingSafeEqual } from 'node:crypto';
import type { IncomingHttpHeaders } from 'node:http';
import { verify } from '@octokit/webhooks-methods';

/** How a request claims to come from somebody who knows the secret. */
export type Proof = { signature: string } | { token: string };

/**
 * GitHub, Gitea and Bitbucket send the HMAC-SHA256 of the body, each in a header of its own. GitLab sends the secret
 * itself. GitHub's older `X-Hub-Signature: sha1=…` is not accepted.
 */
export function proofIn(headers: IncomingHttpHeaders): Proof | undefined {
  const header = (name: string): string | undefined => headers[name]?.toString() || undefined;
  const gitea = header('x-gitea-signature');
  const signature = [header('x-hub-signature-256'), gitea && `sha256=${gitea}`, header('x-hub-signature')].find(
    (each) => each?.startsWith('sha256='),
  );
  const token = header('x-gitlab-token');
  return signature ? { signature } : token ? { token } : undefined;
}

export async function isAuthentic(proof: Proof, body: string, secret: string): Promise<boolean> {
  if ('signature' in proof) return body !== '' && verify(secret, body, proof.signature);
  // Node.js reads a header's bytes as Latin-1. Hashing gives both sides the one length that the comparison needs.
  const digest = (bytes: Buffer): Buffer => hash('sha256', bytes, 'buffer');
  return timingSafeEqual(digest(Buffer.from(proof.token, 'latin1')), digest(Buffer.from(secret)));
}
