import { createPrivateKey, X509Certificate } from 'node:crypto';

/** Throws unless the key is the certificate's. A TLS context would take a key of another type, and fail each handshake. */
export function checkKeyPair(cert: string | Buffer, key: string | Buffer): void {
  if (!new X509Certificate(cert).checkPrivateKey(createPrivateKey(key)))
    throw new Error("The key is not the certificate's.");
}
