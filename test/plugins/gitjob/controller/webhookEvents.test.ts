import { createHmac } from 'node:crypto';
import { createRequire } from 'node:module';
import { expect, test, vi } from 'vitest';
import { concerns, pushEventOf } from '../../../../src/plugins/gitjob/controller/webhooks/pushEvent.ts';
import { isAuthentic, proofsIn } from '../../../../src/plugins/gitjob/controller/webhooks/signature.ts';

const github = createRequire(import.meta.url)('@octokit/webhooks-examples');
const examplesOf = (event) => github.find(({ name }) => name === event).examples;
const gitJob = (git) => ({ metadata: {}, spec: { git } });

// The secret, body and signature that GitHub publishes for testing a receiver.
const [SECRET, BODY] = ["It's a Secret to Everybody", 'Hello, World!'];
const HMAC = '757107ea0eb2509fc211221cce984b8a37570b6d7586c22c46f4379c8b043e17';

test.for([
  ['GitHub', { 'x-hub-signature-256': `sha256=${HMAC}`, 'x-hub-signature': 'sha1=ignored' }],
  ['Gitea', { 'x-gitea-signature': HMAC }],
  ['Bitbucket', { 'x-hub-signature': `sha256=${HMAC}` }],
  ['GitLab', { 'x-gitlab-token': SECRET }],
])("%s's proof holds for its secret alone", async ([provider, headers]) => {
  const proof = proofsIn(headers);
  expect(await isAuthentic(proof, BODY, SECRET)).toBe(true);
  expect(await isAuthentic(proof, BODY, `${SECRET}!`)).toBe(false);
  expect(await isAuthentic(proof, `${BODY} `, SECRET)).toBe(provider === 'GitLab');
});

test("GitLab's signature holds for its signing token and message alone, and for five minutes", async () => {
  // The test vector of the Standard Webhooks libraries.
  const [secret, body, time] = ['whsec_MfKQ9r8GKYqrTwjUPD8ILPZIo2LaLaSw', '{"test": 2432232314}', 1614265330];
  const signature = 'v1,g0hM9SsE+OTPJTGt/tmIKtSyZlE3uFJELVlNIOLJ1OE=';
  const headers = {
    'webhook-id': 'msg_p5jXN8AQM9LWM0D4loKWxJek',
    'webhook-timestamp': `${time}`,
    'webhook-signature': signature,
  };
  const holds = (more, text = body, key = secret) => isAuthentic(proofsIn({ ...headers, ...more }), text, key);
  const now = vi.spyOn(Date, 'now').mockReturnValue((time + 299) * 1000);
  expect(await holds()).toBe(true);
  expect(await holds({ 'webhook-signature': `v1,older ${signature}` })).toBe(true);
  // A hook that has both tokens passes with whichever the controller was given.
  expect(await holds({ 'x-gitlab-token': SECRET })).toBe(true);
  expect(await holds({ 'x-gitlab-token': SECRET }, body, SECRET)).toBe(true);

  expect(await holds({}, `${body} `)).toBe(false);
  expect(await holds({}, body, secret.replace('M', 'N'))).toBe(false);
  expect(await holds({ 'webhook-id': 'another' })).toBe(false);
  expect(await holds({ 'webhook-timestamp': undefined })).toBe(false);
  const withNoKey = createHmac('sha256', '').update(`${headers['webhook-id']}.${time}.${body}`).digest('base64');
  for (const key of ['!!!', 'whsec_'])
    expect(await holds({ 'webhook-signature': `v1,${withNoKey}` }, body, key)).toBe(false);
  now.mockReturnValue((time + 301) * 1000);
  expect(await holds()).toBe(false);
});

test.for([{}, { 'x-hub-signature': 'sha1=abc' }, { 'x-gitlab-token': '' }])('%j is no proof', (headers) => {
  expect(proofsIn(headers)).toEqual([]);
});

test("each of GitHub's published pushes concerns its repository and ref, and no other", () => {
  const examples = examplesOf('push');
  expect(new Set(examples.map(({ ref }) => ref.split('/')[1]))).toEqual(new Set(['heads', 'tags']));
  for (const payload of examples) {
    const event = pushEventOf({ 'x-github-event': 'push' }, payload);
    const { clone_url, ssh_url, full_name } = payload.repository;
    const isTag = payload.ref.startsWith('refs/tags/');
    const branch = payload.ref.split('/').slice(2).join('/');
    const spellings = [
      clone_url,
      ssh_url,
      `ssh://git@github.com:22/${full_name}/`,
      `https://ci@GitHub.com/${full_name.toUpperCase()}`,
    ];
    for (const repo of spellings) expect(concerns(event, gitJob({ repo, branch })), repo).toBe(true);
    expect(concerns(event, gitJob({ repo: clone_url }))).toBe(!isTag);
    expect(concerns(event, gitJob({ repo: clone_url, onTag: '*' }))).toBe(isTag);
    for (const git of [
      { repo: clone_url, branch: 'another' },
      { repo: clone_url, revision: branch },
      { repo: `https://gitlab.com/${full_name}`, branch },
      { repo: `https://github.com/${full_name}-fork`, branch },
      {},
    ]) {
      expect(concerns(event, gitJob(git)), JSON.stringify(git)).toBe(false);
    }
  }
});

test("GitHub's create event names its tag, and its other events are no pushes", () => {
  const created = examplesOf('create').find(({ ref_type }) => ref_type === 'tag');
  expect(pushEventOf({ 'x-github-event': 'create' }, created).refs).toEqual([`refs/tags/${created.ref}`]);
  for (const name of ['ping', 'pull_request']) {
    expect(pushEventOf({ 'x-github-event': name }, examplesOf(name)[0])).toBeUndefined();
  }
});

const [HTTPS, SSH, MAIN] = ['https://git.invalid/web/site.git', 'git@git.invalid:web/site.git', 'refs/heads/main'];

// These providers' examples are in no npm package. Each payload has only the members that are read.
test.for([
  ['x-gitlab-event', 'Push Hook', SSH, { ref: MAIN, project: { git_http_url: HTTPS } }],
  ['x-gitlab-event', 'System Hook', HTTPS, { ref: MAIN, repository: { git_ssh_url: SSH } }],
  ['x-gitea-event', 'push', SSH, { ref: MAIN, repository: { clone_url: HTTPS } }],
  ['x-gitea-event', 'create', HTTPS, { ref: 'main', ref_type: 'branch', repository: { ssh_url: SSH } }],
  [
    'x-event-key',
    'repo:push',
    'git@bitbucket.org:web/site.git',
    { repository: { full_name: 'web/site' }, push: { changes: [{ new: { type: 'branch', name: 'main' } }] } },
  ],
  [
    'x-event-key',
    'repo:refs_changed',
    SSH,
    { repository: { links: { clone: [{ href: HTTPS }] } }, changes: [{ ref: { id: MAIN } }] },
  ],
])('%s: %s concerns its repository and ref, and no other', ([header, name, repo, payload]) => {
  const event = pushEventOf({ [header]: name }, payload);
  const sources = [
    { repo, branch: 'main' },
    { repo, branch: 'another' },
    { repo: `${repo}/another`, branch: 'main' },
  ];
  expect(sources.map((git) => concerns(event, gitJob(git)))).toEqual([true, false, false]);
});

test('Bitbucket Data Center is matched by project and slug when it gives no address', () => {
  const payload = { repository: { slug: 'site', project: { key: 'WEB' } }, changes: [{ refId: 'refs/heads/main' }] };
  const event = pushEventOf({ 'x-event-key': 'repo:refs_changed' }, payload);
  const repos = [
    'https://git.invalid/scm/web/site.git',
    'ssh://git@git.invalid:7999/web/site',
    'git.invalid:oldweb/site',
  ];
  expect(repos.map((repo) => concerns(event, gitJob({ repo })))).toEqual([true, true, false]);
});

test.for([null, 7, [], { repository: 1, ref: {}, changes: [null], push: { changes: 'x' } }])(
  'the payload %j concerns nothing',
  (payload) => {
    const event = pushEventOf({ 'x-gitlab-event': 'Push Hook' }, payload);
    expect(concerns(event, gitJob({ repo: 'https://git.invalid/a' }))).toBe(false);
  },
);
