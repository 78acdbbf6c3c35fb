import { execFileSync } from 'node:child_process';
import { join } from 'node:path';

/** A self-signed client certificate, which is also the CA for an API server's `client-ca-file`. */
export function clientCertificate(folder, subject) {
  const [cert, key] = [join(folder, 'client.crt'), join(folder, 'client.key')];
  const newKey = ['-newkey', 'ec', '-pkeyopt', 'ec_paramgen_curve:P-256', '-nodes', '-keyout', key];
  execFileSync('openssl', ['req', '-x509', ...newKey, '-out', cert, '-subj', subject], { stdio: 'pipe' });
  return { cert, key };
}
