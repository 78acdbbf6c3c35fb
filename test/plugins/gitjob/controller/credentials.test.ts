import { expect, test } from 'vitest';
import { controllerCommand } from '../../../../src/cli/controller.ts';
import { credentialsIn } from '../../../../src/plugins/gitjob/controller/git/credentials.ts';
import { sourceOf } from '../../../../src/plugins/gitjob/controller/git/source.ts';
import { DEFAULT_SETTINGS } from '../../../../src/plugins/gitjob/controller/settings.ts';

const jobSpec = { template: { spec: { containers: [{ name: 'main' }] } } };

/** The keys of a Secret with these keys that git is given. Nothing is connected to. */
function keysUsed(git, ...keys) {
  const source = sourceOf({ metadata: {}, spec: { git: { clientSecretName: 'auth', ...git }, jobSpec } });
  const data = Object.fromEntries(keys.map((key) => [key, btoa('value')]));
  return Object.values(credentialsIn({ data }, source, DEFAULT_SETTINGS).keys);
}

test.for(['username', 'password', 'bearerToken'])('a %s goes over http:// only on loopback, or if allowed', (key) => {
  for (const repo of ['http://git.invalid/a', 'HTTP://git.invalid:443/a', 'http://localhost@127.0.0.1.invalid/a']) {
    expect(() => keysUsed({ repo }, key), repo).toThrow('would be sent unencrypted');
    expect(keysUsed({ repo, insecureSkipTLSVerify: true }, key)).toEqual([key]);
  }
  for (const repo of ['https://git.invalid/a', 'http://127.0.0.1:8080/a', 'http://[::1]/a', 'http://localhost/a'])
    expect(keysUsed({ repo }, key), repo).toEqual([key]);
});

test('a Secret with no credentials does not keep an http:// repository from running', () => {
  expect(keysUsed({ repo: 'http://git.invalid/a' }, 'url', 'type')).toEqual([]);
});

test("a git:// repository is given no password, which its submodules' hosts would get", () => {
  expect(keysUsed({ repo: 'git://git.invalid/a' }, 'username', 'password')).toEqual([]);
});

test.for([
  ['git@git.invalid:a/b.git', 'ssh-keyscan git.invalid'],
  ['[git@git.invalid:2222]:a/b.git', 'ssh-keyscan -p 2222 git.invalid'],
  ['ssh://git@[::1]/a', 'ssh-keyscan ::1'],
  ['ssh://git@[::1]:2222/a', 'ssh-keyscan -p 2222 ::1'],
])('%s without known_hosts is refused with "%s"', ([repo, command]) => {
  expect(() => keysUsed({ repo }, 'identity')).toThrow(new RegExp(`has no known_hosts.*: ${command}$`));
});

test('an SSH repository needs a key', () => {
  expect(() => keysUsed({ repo: 'git@git.invalid:a' }, 'username', 'password')).toThrow(
    'has no key for an SSH repository in ssh-privatekey, identity, sshPrivateKey',
  );
});

test.for([
  [[], true],
  [['--strict-host-keys'], true],
  [['--strict-host-keys=false'], false],
  [['--no-strict-host-keys'], false],
])('with the flags %j, strictHostKeys is %s', ([flags, strict]) => {
  const command = controllerCommand().action(() => {});
  expect(command.parse(flags, { from: 'user' }).opts().strictHostKeys).toBe(strict);
});
