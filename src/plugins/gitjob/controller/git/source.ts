import { quote } from '../../../../errors.ts';
import { specProblems } from '../../rules.ts';
import type { GitJobSpec } from '../../types.ts';

/** A GitJob's `spec.git`, checked so that each value is safe to hand to git. */
export interface Source {
  url: string;
  transport: 'http' | 'ssh' | 'git';
  /** Its host, with the port if it names one. */
  server: string;
  /** For HTTP: the only scheme, host and port that may be given the password. */
  origin: string | undefined;
  branch: string | undefined;
  revision: string | undefined;
  secretName: string | undefined;
  /** PEM. */
  caBundle: string | undefined;
  insecure: boolean;
}

/** Something about a GitJob, its Secret or its repository that keeps it from running. Fit to show in its status. */
export class SourceError extends Error {}

const USER = String.raw`\w[\w.+-]*`;
const HOST = String.raw`(?:\w[\w.-]*|\[[\da-f:.]+\])`;
const URL_FORM = new RegExp(String.raw`^(https?|ssh|git)://(?:${USER}@)?(${HOST}(?::\d{1,5})?)(/[^?#]*)?$`, 'i');
const SCP_FORM = new RegExp(`^(?:${USER}@)?(${HOST}):(?![:-]|//).+$`, 'i');
const MAX_LENGTH = 2048;
/** The bundle travels in one environment variable, and Linux allows 128 KiB for one. */
const MAX_CA_BYTES = 120 * 1024;

/** Throws a SourceError that names the field, for a spec that can never run. */
export function sourceOf(spec: GitJobSpec | undefined): Source {
  const problems = specProblems(spec).map(({ field, message }) => `${field} ${message}`);
  if (problems.length > 0) throw new SourceError(problems.join('; '));
  const { repo = '', branch, revision, clientSecretName, caBundle, insecureSkipTLSVerify } = spec?.git ?? {};
  return {
    ...locate(repo.trim()),
    branch: branch ? refName('branch', branch) : undefined,
    revision: revision ? refName('revision', revision) : undefined,
    secretName: clientSecretName || undefined,
    caBundle: caBundle ? certificates(caBundle) : undefined,
    insecure: insecureSkipTLSVerify === true,
  };
}

/** No refusal quotes the URL: one that is malformed may still hold a password. */
function locate(repo: string): Pick<Source, 'url' | 'transport' | 'server' | 'origin'> {
  if (/^(\w+:\/\/)?[^/@:[]*:[^/]*@/.test(repo)) {
    throw new SourceError('spec.git.repo must not hold a password; put it in the Secret of spec.git.clientSecretName');
  }
  if (repo.length <= MAX_LENGTH && !/[\s\p{Cc}\p{Cs}\\]/u.test(repo)) {
    const [, anyCase, host = '', path = ''] = URL_FORM.exec(repo) ?? [];
    const scheme = anyCase?.toLowerCase();
    if (scheme === 'http' || scheme === 'https') {
      // A user name is dropped, because it may be a token.
      return { url: `${scheme}://${host}${path}`, transport: 'http', server: host, origin: `${scheme}://${host}` };
    }
    if (scheme === 'ssh' || scheme === 'git') {
      return { url: scheme + repo.slice(scheme.length), transport: scheme, server: host, origin: undefined };
    }
    const [, server] = SCP_FORM.exec(repo) ?? [];
    // A scheme with a slash missing would pass for a host.
    if (server && !/^(file|https?|ssh):/i.test(repo)) return { url: repo, transport: 'ssh', server, origin: undefined };
  }
  throw new SourceError('spec.git.repo must be an https://, http://, ssh:// or git:// URL, or user@host:path');
}

/** The rules of `git check-ref-format`, and nothing that reads as an option. */
function refName(field: string, name: string): string {
  const illegal = /^[-/]|[/.]$|^@$|\.\.|\/\/|@\{|(^|\/)\.|\.lock(\/|$)|[ ~^:?*[\\\p{Cc}\p{Cs}]/u;
  if (name.length <= MAX_LENGTH && !illegal.test(name)) return name;
  throw new SourceError(`spec.git.${field} ${quote(name)} is not a name that git allows`);
}

function certificates(base64: string): string {
  const text = Buffer.from(base64, 'base64').toString();
  const pem = text.match(/-----BEGIN CERTIFICATE-----[\w+/=\s]+-----END CERTIFICATE-----/g)?.join('\n');
  if (!pem) throw new SourceError('spec.git.caBundle must be PEM certificates, encoded in base64');
  if (pem.length > MAX_CA_BYTES) throw new SourceError('spec.git.caBundle holds more than 120 KiB of certificates');
  return pem;
}
