import { quote } from '../../base/errors.ts';

/** A revision as gitrevisions(7) spells one: a ref or a hash, and then any steps back from it, as in `main~2`. */
export interface Revision {
  name: string;
  /** Empty when the revision is the commit of `name` itself. */
  steps: string;
}

const MAX_LENGTH = 2048;
/** What `git check-ref-format` refuses, and a leading `-`, which git would read as an option. */
const ILLEGAL_REF = /^$|^[-/]|[/.]$|^@$|\.\.|\/\/|@\{|(^|\/)\.|\.lock(\/|$)|[ ~^:?*[\\\p{Cc}\p{Cs}]/u;
const STEPS = /^(?:[~^]\d*|\^\{(?:commit)?\})*$/;
/** These only go from a tag to its commit, which is done anyway. */
const PEELING = /\^0(?!\d)|\^\{(?:commit)?\}/g;

/** Why git would refuse this as a branch's name. */
export function branchProblem(branch: string): string | undefined {
  if (branch.length <= MAX_LENGTH && !ILLEGAL_REF.test(branch)) return undefined;
  return `${quote(branch)} is not a name that git allows${/\s/.test(branch) ? ': it holds white space' : ''}`;
}

/** Why this cannot name a commit of a remote repository. */
export function revisionProblem(revision: string): string | undefined {
  const { name, steps } = splitRevision(revision);
  if (revision.length <= MAX_LENGTH && !branchProblem(name) && STEPS.test(steps)) return undefined;
  if (/@\{|^:\/|\^\{\//.test(revision)) {
    return `${quote(revision)} depends on a local clone's reflog or on a search; give a commit, a tag or a ref`;
  }
  return branchProblem(revision);
}

export function splitRevision(revision: string): Revision {
  const [name = ''] = revision.split(/[~^]/, 1);
  return { name: name === '@' ? 'HEAD' : name, steps: revision.slice(name.length).replace(PEELING, '') };
}

/**
 * The remote's refs that a name can mean, the likeliest first. A revision is looked up in the order of
 * `git rev-parse`, where a tag outranks a branch, and a branch in that of `git clone --branch`, where it is the reverse.
 * `origin/main`, which is what a clone calls the remote's `main`, comes last.
 */
export function candidateRefs(name: string, field: 'branch' | 'revision'): string[] {
  if (name === 'HEAD') return [name];
  const [tag, head, other] = [`refs/tags/${name}`, `refs/heads/${name}`, `refs/${name}`];
  const direct = name.startsWith('refs/') ? [name] : field === 'branch' ? [head, tag, other] : [other, tag, head];
  const inClone = /^(?:(?:refs\/)?remotes\/)?origin(?:\/(.+))?$/.exec(name);
  if (!inClone) return direct;
  const [, branch = 'HEAD'] = inClone;
  return [...direct, branch === 'HEAD' ? branch : `refs/heads/${branch}`];
}

export function isFullHash(name: string): boolean {
  return /^(?:[\da-f]{40}|[\da-f]{64})$/i.test(name);
}

/** The start of a hash, alone or at the end of what `git describe` prints. */
export function shortHashIn(name: string): string | undefined {
  return /(?:^|-g)([\da-f]{4,63})$/i.exec(name)?.[1]?.toLowerCase();
}
