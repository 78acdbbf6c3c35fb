// Reads which repository and refs a provider's event is about. Nothing else is taken from a payload, least of all a commit.
import type { IncomingHttpHeaders } from 'node:http';
import { valueAt } from '../../../../kube/object.ts';
import { parseRepoUrl, repoIdentity } from '../../repoUrl.ts';
import { candidateRefs } from '../../revision.ts';
import { followedTagRange } from '../../tagRange.ts';
import type { GitJob } from '../../types.ts';

type Identity = ReturnType<typeof repoIdentity>;

export interface PushEvent {
  /** The addresses that the repository goes by. */
  repositories: Identity[];
  /** Bitbucket Data Center can leave the addresses out. Its URLs all end in `project/repository`. */
  pathEnding?: string | undefined;
  /** In full, such as `refs/heads/main`. */
  refs: string[];
}

/** By header, the events that say that a ref has moved. Gitea sends GitHub's header as well as its own. */
const PUSH_EVENTS = {
  'x-gitea-event': ['push', 'create', 'delete'],
  'x-github-event': ['push', 'create', 'delete'],
  'x-gitlab-event': ['Push Hook', 'Tag Push Hook', 'System Hook'],
  'x-event-key': ['repo:push', 'repo:refs_changed'],
};

/** Undefined for any other event, such as the ping with which a provider tests a new webhook. */
export function pushEventOf(headers: IncomingHttpHeaders, payload: unknown): PushEvent | undefined {
  if (!Object.entries(PUSH_EVENTS).some(([header, events]) => events.includes(String(headers[header])))) {
    return undefined;
  }
  const urls = [
    ...['clone_url', 'ssh_url', 'html_url'].map((field) => textAt(payload, 'repository', field)),
    ...['git_http_url', 'git_ssh_url'].flatMap((field) =>
      ['project', 'repository'].map((at) => textAt(payload, at, field)),
    ),
    textAt(payload, 'repository', 'links', 'html', 'href'),
    ...listAt(payload, 'repository', 'links', 'clone').map((link) => textAt(link, 'href')),
  ];
  const fullName = textAt(payload, 'repository', 'full_name');
  if (headers['x-event-key'] === 'repo:push' && fullName) urls.push(`https://bitbucket.org/${fullName}`);
  const repositories = urls.flatMap((url) => identityOf(url) ?? []);
  const [project, slug] = [textAt(payload, 'repository', 'project', 'key'), textAt(payload, 'repository', 'slug')];
  const pathEnding = repositories.length === 0 && project && slug ? `/${project}/${slug}`.toLowerCase() : undefined;
  return { repositories, pathEnding, refs: refsIn(payload) };
}

/** Whether the event may have changed what a poll of this GitJob finds. */
export function concerns({ repositories, pathEnding, refs }: PushEvent, gitJob: GitJob): boolean {
  const { repo, branch, revision } = gitJob.spec?.git ?? {};
  const own = identityOf(repo);
  if (!own || revision) return false;
  const isOurs = pathEnding
    ? `/${own.path}`.endsWith(pathEnding)
    : repositories.some(({ host, path }) => host === own.host && path === own.path);
  if (!isOurs) return false;
  if (followedTagRange(gitJob)) return refs.some((ref) => ref.startsWith('refs/tags/'));
  // Which branch is the default is for the poll to find out.
  const followed = candidateRefs(branch || 'HEAD', 'branch');
  return refs.some((ref) => followed.includes(ref) || (followed.includes('HEAD') && ref.startsWith('refs/heads/')));
}

function refsIn(payload: unknown): string[] {
  const inFull = (type: string | undefined, name: string | undefined): string | undefined =>
    !name || name.startsWith('refs/') ? name : `refs/${type?.endsWith('tag') ? 'tags' : 'heads'}/${name}`;
  const ofBitbucketCloud = listAt(payload, 'push', 'changes').flatMap((change) =>
    ['new', 'old'].map((side) => inFull(textAt(change, side, 'type'), textAt(change, side, 'name'))),
  );
  const ofDataCenter = listAt(payload, 'changes').map(
    (change) => textAt(change, 'ref', 'id') ?? textAt(change, 'refId'),
  );
  const ofOthers = inFull(textAt(payload, 'ref_type'), textAt(payload, 'ref'));
  return [ofOthers, ...ofBitbucketCloud, ...ofDataCenter].filter((ref) => ref !== undefined);
}

function identityOf(url: string | undefined): Identity | undefined {
  const parsed = url ? parseRepoUrl(url) : undefined;
  return parsed && !('problem' in parsed) ? repoIdentity(parsed) : undefined;
}

function textAt(value: unknown, ...path: string[]): string | undefined {
  const found = valueAt(value, path);
  return typeof found === 'string' ? found : undefined;
}

function listAt(value: unknown, ...path: string[]): unknown[] {
  const found = valueAt(value, path);
  return Array.isArray(found) ? found : [];
}
