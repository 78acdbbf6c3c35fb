import { quote } from '../../../../base/errors.ts';
import { candidateRefs, isFullHash, shortHashIn, splitRevision } from '../../revision.ts';
import { highestTag } from '../../tagRange.ts';
import { keyscanCommand } from './credentials.ts';
import { type GitOptions, runGit } from './runGit.ts';
import { LIST_REFS_SCRIPT, REV_PARSE_SCRIPT, UNKNOWN_REVISION } from './scripts.ts';
import { type Source, SourceError } from './source.ts';

const TAGS = 'refs/tags/';

/** Asks the repository for the commit that the source names now. Throws a SourceError if it cannot say. */
export async function findCommit(source: Source, options: GitOptions): Promise<string> {
  const { revision, tagRange, branch } = source;
  if (revision) return commitOfRevision(revision, source, options);
  if (tagRange) {
    const commits = await listRefs([`${TAGS}*`], source, options);
    const tags = [...commits.keys()].map((ref) => ref.slice(TAGS.length));
    const tag = highestTag(tags, tagRange);
    return (tag && commits.get(TAGS + tag)) ?? missing(source, `tag in the range ${quote(tagRange)}`);
  }
  const commit = await firstOf(candidateRefs(branch ?? 'HEAD', 'branch'), source, options);
  return commit ?? missing(source, branch ? `branch ${quote(branch)}` : 'default branch');
}

async function commitOfRevision(revision: string, source: Source, options: GitOptions): Promise<string> {
  const { name, steps } = splitRevision(revision);
  // The refs are listed even for a hash, so that a wrong URL or Secret fails the run before it has a pod.
  const named = await firstOf(candidateRefs(name, 'revision'), source, options);
  // A repository lists only its refs, so whether it has the commit of a full hash shows in the clone container.
  const start = isFullHash(name) ? name.toLowerCase() : named;
  if (start && !steps) return start;
  const base = start ?? shortHashIn(name) ?? missing(source, `revision ${quote(revision)}`);

  const result = await runGit(REV_PARSE_SCRIPT, [base + steps, start ?? ''], source, options);
  if (result.failure === undefined) return result.output.trim();
  if (result.exitCode === UNKNOWN_REVISION) {
    if (!result.failure.includes('is ambiguous')) return missing(source, `revision ${quote(revision)}`);
    throw new SourceError(`The short hash ${base} is ambiguous in ${source.url}; give more of it`);
  }
  // The history is too large to fetch here. The clone container can still check out a short hash.
  if (!steps) return base;
  throw new SourceError(`Cannot fetch the history of ${source.url} to find ${quote(revision)}: ${result.failure}`);
}

async function firstOf(refs: string[], source: Source, options: GitOptions): Promise<string | undefined> {
  const patterns = refs.flatMap((ref) => [ref, `${ref}^{}`]);
  const commits = await listRefs(patterns, source, options);
  return refs.map((ref) => commits.get(ref)).find(Boolean);
}

/** The commit of each ref that matches. Git lists an annotated tag twice: as itself, then with `^{}` as its commit. */
async function listRefs(patterns: string[], source: Source, options: GitOptions): Promise<Map<string, string>> {
  const result = await runGit(LIST_REFS_SCRIPT, patterns, source, options);
  if (result.failure !== undefined) {
    throw new SourceError(`Cannot poll ${source.url}: ${result.failure}${adviceOn(result.failure, source)}`);
  }
  const lines = result.output.matchAll(/^([\da-f]{40}|[\da-f]{64})\t([^\n^]+)/gm);
  return new Map([...lines].map(([, commit = '', ref = '']) => [ref, commit]));
}

function adviceOn(failure: string, source: Source): string {
  const { username, secretName } = source;
  if (failure.includes('Host key verification failed'))
    return ` If the server's key is known to be new, put this command's output into the Secret's known_hosts: ${keyscanCommand(source)}`;
  if (secretName || !failure.includes('could not read Username')) return '';
  const token = username ? ' A token in the URL is not sent.' : '';
  return `. The server wants credentials: name a Secret in spec.git.clientSecretName.${token}`;
}

function missing({ url }: Source, what: string): never {
  throw new SourceError(`The repository ${url} has no ${what}`);
}
