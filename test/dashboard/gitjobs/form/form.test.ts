import fc from 'fast-check';
import { expect, test } from 'vitest';
import { errorsOf } from '../../../../src/dashboard/gitjobs/form/fields.ts';
import { manifestOf, patchOf, valuesOf } from '../../../../src/dashboard/gitjobs/form/manifest.ts';
import { sourceOf } from '../../../../src/plugins/gitjob/controller/git/source.ts';
import { expandVariables } from '../../../../src/sandbox/kubelet/script.ts';

const SEEDED = { seed: 1, numRuns: 2000 };
const accepts = (values) => Object.keys(errorsOf(values)).length === 0;
const textOf = (...units) => fc.string({ unit: fc.constantFrom(...units), minLength: 1, maxLength: 6 });

function controllerAccepts(git) {
  try {
    return Boolean(sourceOf(manifestOf({ repo: 'https://git.example/a.git', image: 'alpine', ...git })));
  } catch {
    return false;
  }
}

test('accepts exactly the branches that the controller does', () => {
  const branches = textOf('a', 'v1', '.', '/', '-', '@', '{', '.lock', '~', ' ', '*', '\\', 'é');
  fc.assert(
    fc.property(branches, (branch) => accepts({ branch }) === controllerAccepts({ branch })),
    SEEDED,
  );
});

test('accepts exactly the revisions that the controller does', () => {
  const revisions = textOf('main', '2', '~', '^', '^{}', '^{commit}', '^{/x}', '@', '{', '.', '/', '-', ' ', ':');
  fc.assert(
    fc.property(revisions, (revision) => accepts({ revision }) === controllerAccepts({ revision })),
    SEEDED,
  );
  expect(accepts({ revision: 'main~2' })).toBe(true);
});

test.each([
  ['https://github.com/acme/site', true],
  ['HTTP://[::1]:8080/site.git', true],
  ['ssh://git@host:2222/site.git', true],
  ['git@github.com:acme/site.git', true],
  ['github.com/acme/site', false],
  ['https:/github.com/acme/site', false],
  ['https://', false],
  ['https://github.com/acme/site?tab=readme', false],
  ['https://user:password@github.com/site', false],
  ['git clone https://github.com/acme/site', false],
  ['file:///srv/site', false],
  ['ext::sh', false],
])('agrees with the controller on the repository %s', (repo, good) => {
  expect([accepts({ repo }), controllerAccepts({ repo })]).toEqual([good, good]);
});

test.each([
  ['alpine', true],
  ['localhost:5000/team/my_app:V1.2-rc', true],
  [`Registry.Example/app:1@sha256:${'a'.repeat(64)}`, true],
  ['Alpine', false],
  ['alpine 3', false],
  ['alpine:', false],
  ['https://registry.example/app', false],
])('judges the image %s', (image, good) => {
  expect(accepts({ image })).toBe(good);
});

test('refuses a branch together with a revision, and a name that is too long', () => {
  expect(Object.keys(errorsOf({ namespace: 'a'.repeat(64), branch: 'main', revision: 'v1' }))).toEqual([
    'namespace',
    'revision',
  ]);
});

test('a script reaches the shell as it was typed, and comes back the same for editing', () => {
  fc.assert(
    fc.property(textOf('$', '(', ')', 'A', ' '), (script) => {
      const { containers } = manifestOf({ script }).spec.jobSpec.template.spec;
      expect(expandVariables(containers[0].command[2], new Map([['A', 'expanded']]))).toBe(script);
      expect(valuesOf({ containers }).script).toBe(script);
    }),
    SEEDED,
  );
});

test.each([[{ command: ['make', 'test'] }], [{ command: ['sh', '-c', 'echo $(COMMIT)'] }], [{ args: ['build'] }]])(
  'does not offer %j as a script',
  (container) => {
    expect(valuesOf({ containers: [container] })).not.toHaveProperty('script');
  },
);

test('an edit touches only what was changed, and only in the container that was shown', () => {
  const gitJob = { spec: { git: {} }, containers: [{ name: 'build' }, { name: 'other' }] };
  const container = '/spec/jobSpec/template/spec/containers/0';
  expect(patchOf(gitJob, { branch: '', script: 'make' })).toEqual([
    { op: 'test', path: `${container}/name`, value: 'build' },
    { op: 'remove', path: '/spec/git/branch' },
    { op: 'add', path: `${container}/command`, value: ['sh', '-c', 'make'] },
  ]);
  expect(patchOf({}, { repo: 'a:b' }).map(({ path }) => path)).toEqual(['/spec', '/spec/git', '/spec/git/repo']);
});

test('a value that is left as it was is not checked, since it is not written', () => {
  const initial = { repo: 'https://ci:***@git.example/site.git', image: 'alpine' };
  expect(errorsOf({ ...initial, image: 'alpine:3' }, initial)).toEqual({});
  expect(Object.keys(errorsOf({ ...initial, repo: `${initial.repo}2` }, initial))).toEqual(['repo']);
});
