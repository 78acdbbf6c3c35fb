/** Tells a repeat of a body from another body. */
import { createHash, scrypt } from 'node:crypto';
import { promisify } from 'node:util';
import { overdue, type Work } from '../../base/scheduler.ts';
import type { JsonObject } from '../../kube/object.ts';
import { canonicalJson } from '../writes/canonicalJson.ts';

/** Equal for the same objects in any order, and however they are formatted. It must not be stored as it is. */
export function* fingerprintOf(manifests: readonly JsonObject[]): Work<string> {
  const hashes: string[] = [];
  for (const manifest of manifests) {
    if (overdue()) yield;
    hashes.push(createHash('sha256').update(canonicalJson(manifest)).digest('base64'));
  }
  return createHash('sha256').update(hashes.sort().join()).digest('base64');
}

/**
 * What the ledger keeps of a fingerprint. More people may read it than may read the set's Secrets, so it is salted and
 * slow to compute, as a stored password is, and covers the whole body: one Secret cannot be guessed at alone.
 */
export async function contentDigestOf(fingerprint: string, salt: string): Promise<string> {
  return (await promisify<string, string, number, Buffer>(scrypt)(fingerprint, salt, 16)).toString('base64url');
}
