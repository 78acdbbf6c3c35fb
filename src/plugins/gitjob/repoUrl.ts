import { domainToASCII } from 'node:url';

/** Where a repository is, checked so that each part is safe to hand to git and to ssh. */
export interface RepoUrl {
  /** What git is given. For HTTP it has no user name, which may be a token and would show in git's messages. */
  url: string;
  transport: 'http' | 'ssh' | 'git';
  /** The host, with the port if the URL names one. */
  server: string;
  path: string;
  /** For HTTP: the only scheme, host and port that may be given credentials. */
  origin?: string;
  /** For HTTP: the user name that the URL had, decoded. */
  username?: string;
}

const HOST = String.raw`[\p{L}\p{N}_][\p{L}\p{N}_.-]*|\[[\da-f:.]+\]`;
const URL_FORM = new RegExp(String.raw`^([a-z+]+)://(?:([^/]*)@)?(${HOST})(?::(\d{0,5}))?(/.*)?$`, 'iu');
/** `user@host:path`, as scp spells a remote file. */
const SCP_FORM = new RegExp(`^(?:([^/:[]*)@)?(${HOST}):(?![:-]|//)(.+)$`, 'iu');
/** `[user@host:port]:path`, which is how that form takes a port. */
const SCP_FORM_WITH_PORT = /^\[(?:([^/:]*)@)?(\w[\w.-]*):(\d{1,5})\]:(?![:-]|\/\/)(.+)$/;
/** ssh would read a leading `-` as an option, and newer versions refuse the shell's special characters. */
const SSH_USER = /^\w[\w.+@~=-]*$/;
/** The password in `scheme://user:password@host` or `user:password@host`. In `user@host:a@b`, the second @ is the path's. */
const PASSWORD = /^([\w+]+:\/\/[^/:[]*:|[^/:@[]*:)[^/]+@/;
const MAX_LENGTH = 2048;

const NOT_A_URL = 'must be an https://, http://, ssh:// or git:// URL, or user@host:path';

export function holdsPassword(repo: string): boolean {
  return PASSWORD.test(repo.trim());
}

export function maskPassword(repo: string): string {
  return holdsPassword(repo) ? repo.trim().replace(PASSWORD, '$1***@') : repo;
}

/** Reads the forms of URL that git takes for a remote. No problem quotes the URL, since it may hold a password. */
export function parseRepoUrl(text: string): RepoUrl | { problem: string } {
  const repo = text.trim();
  if (holdsPassword(repo)) {
    return { problem: 'must not hold a password; put it in the Secret that spec.git.clientSecretName names' };
  }
  if (repo.length > MAX_LENGTH) return { problem: `${NOT_A_URL}, of at most ${MAX_LENGTH} characters` };
  const parsed = /[\p{Cc}\p{Cs}\\]/u.test(repo) ? undefined : (fromUrl(repo) ?? fromScpForm(repo));
  return parsed ?? { problem: NOT_A_URL + hintFor(repo) };
}

/** The host and the path, in a form that is the same for a repository's HTTP and SSH URLs. */
export function repoIdentity({ server, path }: RepoUrl): { host: string; path: string } {
  const names = (decoded(path) ?? path).toLowerCase().split('/').filter(Boolean);
  return { host: server.replace(/:\d+$/, '').toLowerCase(), path: names.join('/').replace(/\.git$/, '') };
}

function fromUrl(repo: string): RepoUrl | undefined {
  const [, anyCase, user, name, port, path = ''] = URL_FORM.exec(repo) ?? [];
  if (!anyCase || !name) return undefined;
  const scheme = anyCase.toLowerCase().replace(/^(git\+ssh|ssh\+git)$/, 'ssh');
  const host = /^[ -~]+$/.test(name) ? name : domainToASCII(name);
  const server = port ? `${host}:${port}` : host;
  const username = decoded(user?.replace(/:$/, '') ?? '');
  if (!host || username === undefined || /\p{Cc}/u.test(username)) return undefined;

  if (scheme === 'http' || scheme === 'https') {
    if (/[\s?#]/.test(path)) return undefined;
    const origin = `${scheme}://${server}`;
    return { url: origin + path, transport: 'http', server, path, origin, ...(username && { username }) };
  }
  if ((scheme !== 'ssh' && scheme !== 'git') || (username && !SSH_USER.test(username))) return undefined;
  return { url: `${scheme}://${username && `${username}@`}${server}${path}`, transport: scheme, server, path };
}

function fromScpForm(repo: string): RepoUrl | undefined {
  // A scheme with a slash missing would pass for a host.
  if (/^(file|https?|ssh):/i.test(repo)) return undefined;
  const withPort = SCP_FORM_WITH_PORT.exec(repo);
  const [, user, server, path] = withPort
    ? [repo, withPort[1], `${withPort[2]}:${withPort[3]}`, withPort[4]]
    : (SCP_FORM.exec(repo) ?? []);
  if (!server || !path || (user !== undefined && !SSH_USER.test(user))) return undefined;
  return { url: repo, transport: 'ssh', server, path };
}

function decoded(text: string): string | undefined {
  try {
    return decodeURIComponent(text);
  } catch {
    return undefined;
  }
}

function hintFor(repo: string): string {
  if (/^ssh:\/\/[^/]*:\d*[a-z]/i.test(repo)) return '; in an ssh:// URL a slash follows the host, not a colon';
  if (/^[\w-]+\.[\w.-]+\//.test(repo)) return '; put https:// in front';
  if (/^https?:\/\/.*\s/i.test(repo)) return '; write a space as %20';
  if (/^https?:\/\/.*[?#]/i.test(repo)) return '; leave out the part from ? or # on';
  return '';
}
