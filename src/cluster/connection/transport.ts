/** Reaches a server as Go's HTTP client does for kubectl: with the same trust store and the same proxy variables. */
import { readdirSync, readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { createSecureContext, rootCertificates, type SecureContext } from 'node:tls';
import { Agent, type Dispatcher, ProxyAgent } from 'undici';
import { proxyFromEnvironment } from './proxyEnvironment.ts';

export interface TransportSettings {
  /** The only authorities to trust, as PEM. Default: the system's. */
  ca?: string | Buffer | undefined;
  /** A client certificate and its key, as PEM. */
  cert?: string | undefined;
  key?: string | undefined;
  skipTLSVerify?: boolean | undefined;
  tlsServerName?: string | undefined;
  /** Default: from `HTTPS_PROXY`, `HTTP_PROXY` and `NO_PROXY`. */
  proxyUrl?: string | undefined;
}

/** Pooled connections to the server at `url`. */
export function createDispatcher(url: URL, settings: TransportSettings): Dispatcher {
  const tls = {
    secureContext: secureContextFor(settings),
    rejectUnauthorized: !settings.skipTLSVerify,
    servername: settings.tlsServerName,
  };
  const pool = { keepAliveTimeout: 30_000 };
  const uri = settings.proxyUrl ?? proxyFromEnvironment(url);
  if (!uri) return new Agent({ ...pool, connect: tls });
  const proxyTls = uri.startsWith('https:') ? { secureContext: secureContextFor(settings) } : undefined;
  return new ProxyAgent({ ...pool, uri, requestTls: tls, proxyTls });
}

/** Parsing the system's hundreds of certificates is slow, so one context serves every cluster and issuer. */
let systemContext: { variables: string; context: SecureContext } | undefined;

function secureContextFor({ ca, cert, key, skipTLSVerify }: TransportSettings): SecureContext {
  // Go trusts any certificate in the file, where OpenSSL would follow an intermediate CA up to a root.
  const create = (trusted: TransportSettings['ca']): SecureContext =>
    createSecureContext({ ca: trusted, cert, key, allowPartialTrustChain: true });
  if (ca || skipTLSVerify) return create(ca);
  if (cert) return create(systemAuthorities());
  const variables = `${process.env.SSL_CERT_FILE}\n${process.env.SSL_CERT_DIR}`;
  if (systemContext?.variables !== variables) systemContext = { variables, context: create(systemAuthorities()) };
  return systemContext.context;
}

/** Where Debian, Fedora, openSUSE, Alpine and macOS keep their authorities. */
const SYSTEM_BUNDLES = [
  '/etc/ssl/certs/ca-certificates.crt',
  '/etc/pki/tls/certs/ca-bundle.crt',
  '/etc/ssl/ca-bundle.pem',
  '/etc/pki/ca-trust/extracted/pem/tls-ca-bundle.pem',
  '/etc/ssl/cert.pem',
];
const SYSTEM_FOLDERS = ['/etc/ssl/certs', '/etc/pki/tls/certs'];

/** What Go would trust, and also what Node.js trusts by itself. */
function systemAuthorities(): string {
  const { SSL_CERT_FILE, SSL_CERT_DIR, NODE_EXTRA_CA_CERTS } = process.env;
  const folders = SSL_CERT_DIR ? SSL_CERT_DIR.split(delimiter) : SYSTEM_FOLDERS;
  const paths = [
    ...(SSL_CERT_FILE ? [SSL_CERT_FILE] : SYSTEM_BUNDLES),
    ...folders.flatMap((folder) => (ifReadable(() => readdirSync(folder)) ?? []).map((name) => join(folder, name))),
    ...(NODE_EXTRA_CA_CERTS ? [NODE_EXTRA_CA_CERTS] : []),
  ];
  const found = paths.flatMap((path) => certificatesIn(ifReadable(() => readFileSync(path, 'latin1')) ?? ''));
  return [...new Set([...rootCertificates, ...found])].join('\n');
}

/** The PEM certificates in a text, without the comments and other blocks around them. */
export function certificatesIn(text: string): string[] {
  return text.match(/-----BEGIN CERTIFICATE-----[^-]+-----END CERTIFICATE-----/g) ?? [];
}

function ifReadable<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

/** The PEM text of a setting that a kubeconfig gives either as a path or in base64. */
export function fileOrData(file: string | undefined, data: string | undefined): string | undefined {
  return data ? Buffer.from(data, 'base64').toString() : file && readFileSync(file, 'utf8');
}
