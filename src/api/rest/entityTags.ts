// A list's ETag is a weak hash of its content. One object's is strong, and has two parts: "{version}.{content}".
// A read compares all of it, because a CRD's new schema changes an object without changing its resourceVersion. A write
// compares the version alone, since that is what the API server can check atomically.

import { hash } from 'node:crypto';
import { valueAt } from '../../kube/object.ts';

const GZIP_SUFFIX = '.gzip"';

export function entityTag(json: unknown, contentHash: string): string {
  const version = versionOf(json);
  return version === undefined ? `W/"${contentHash}"` : `"${version}.${contentHash}"`;
}

/** A strong tag stands for exact bytes, so the compressed ones have their own. */
export function compressedTag(tag: string): string {
  return tag.startsWith('W/') ? tag : tag.slice(0, -1) + GZIP_SUFFIX;
}

/** Whether a read's If-None-Match names this tag. */
export function namesTag(header: string, tag: string | undefined): boolean {
  return tag !== undefined && (header.trim() === '*' || opaqueTags(header).includes(opaqueTags(tag)[0] ?? ''));
}

/** Whether a write's If-Match or If-None-Match names this object as it is now. */
export function namesVersion(header: string, object: unknown): boolean {
  const version = versionOf(object);
  if (version === undefined) return false;
  return header.trim() === '*' || opaqueTags(header).some((tag) => tag.startsWith(`${version}.`));
}

/** Proxies that compress make a tag weak, and people leave out its quotes. It still names the same version. */
function opaqueTags(header: string): string[] {
  return header.split(',').map((tag) =>
    tag
      .trim()
      .replace(GZIP_SUFFIX, '')
      .replace(/^W\/|"/g, ''),
  );
}

/** With the uid, since two clusters, or one before and after a restore, can reach the same resourceVersion. */
function versionOf(json: unknown): string | undefined {
  const [uid, version] = ['uid', 'resourceVersion'].map((key) => valueAt(json, ['metadata', key]));
  return uid && version ? hash('sha1', `${uid}/${version}`, 'base64url').slice(0, 16) : undefined;
}
