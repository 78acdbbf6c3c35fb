import { readFileSync } from 'node:fs';
import type { Server } from 'node:https';
import { createSecureContext } from 'node:tls';
import type { Logger } from 'pino';
import { messageOf } from '../../base/errors.ts';
import { checkKeyPair } from '../../base/keyPair.ts';
import { pollFiles } from '../../base/pollFiles.ts';

export interface Tls {
  cert: Buffer;
  key: Buffer;
  /** The paths that they were read from. New connections get a renewed certificate as soon as the files hold it. */
  files?: { cert: string; key: string } | undefined;
}

/** Throws unless the files hold a certificate and its key. */
export function readTls(files: { cert: string; key: string }): Tls {
  const pair = { cert: readFileSync(files.cert), key: readFileSync(files.key) };
  if (pair.cert.length === 0 || pair.key.length === 0) throw new Error('One of the files is empty.');
  checkKeyPair(pair.cert, pair.key);
  createSecureContext(pair);
  return { ...pair, files };
}

/** A pair that does not match, as while only one file has been replaced, leaves the old one in use. */
export function followCertificate(server: Server, { files, cert: first }: Tls, log: Logger): void {
  if (!files) return;
  let inUse = first;
  const reload = (): void => {
    try {
      const { cert, key } = readTls(files);
      if (cert.equals(inUse)) return;
      server.setSecureContext({ cert, key });
      inUse = cert;
      log.info('serving the renewed TLS certificate');
    } catch (error) {
      log.warn({ problem: messageOf(error) }, 'cannot use the changed TLS certificate, so the earlier one stays');
    }
  };
  server.once('listening', () =>
    server.once(
      'close',
      pollFiles(() => [files.cert, files.key], reload),
    ),
  );
}
