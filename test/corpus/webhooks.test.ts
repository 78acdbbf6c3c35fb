// Payloads of the providers whose examples are in no npm package. GitHub's are in webhookEvents.test.ts.
import { expect, test } from 'vitest';
import { concerns, pushEventOf } from '../../src/plugins/gitjob/controller/webhooks/pushEvent.ts';
import { corpusText } from '../support/corpus.ts';

test.for([
  ['gitlab-push-event', 'x-gitlab-event', 'Push Hook', 'git@example.com:mike/diaspora.git', 'master'],
  ['gitlab-tag-event', 'x-gitlab-event', 'Tag Push Hook', 'https://example.com/jsmith/example', 'refs/tags/v1.0.0'],
  ['gitea-push-event', 'x-gitea-event', 'push', 'http://localhost:3000/example/example.git', 'master'],
  ['gitea-create-event', 'x-gitea-event', 'create', 'ssh://git@localhost:2222/example/example', 'master'],
  ['bitbucket-repo-push', 'x-event-key', 'repo:push', 'git@bitbucket.org:team_name/repo_name.git', 'name-of-branch'],
  [
    'bitbucket-server-repo-refs-changed',
    'x-event-key',
    'repo:refs_changed',
    'https://server.bitbucket.local/scm/~gopher/webhook-test.git',
    'feature/wip',
  ],
])('%s concerns its repository and ref, and no other', ([file, header, name, repo, branch]) => {
  const event = pushEventOf({ [header]: name }, JSON.parse(corpusText('webhooks', `${file}.json`)));
  const sources = [
    { repo, branch },
    { repo, branch: 'another' },
    { repo: `${repo}/another`, branch },
  ];
  expect(sources.map((git) => concerns(event, { metadata: {}, spec: { git } }))).toEqual([true, false, false]);
});
