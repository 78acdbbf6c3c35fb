import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { parse, stringify } from 'yaml';
import { parseAuthenticationConfig } from '../../../src/identity/jwt/authenticationConfig.ts';
import { mapUser } from '../../../src/identity/jwt/mapUser.ts';

const HEAD = { apiVersion: 'apiserver.config.k8s.io/v1', kind: 'AuthenticationConfiguration' };
const ISSUER = { url: 'https://issuer.test', audiences: ['kubegate'] };
const USERNAME = { claim: 'sub', prefix: '' };

function fileWith({ issuer, claimMappings, ...rest } = {}, top = {}) {
  const entry = { issuer: { ...ISSUER, ...issuer }, claimMappings: { username: USERNAME, ...claimMappings }, ...rest };
  return stringify({ ...HEAD, jwt: [entry], ...top });
}

describe('a file', () => {
  const text = fileWith();

  test.each([
    ['v1beta1', text.replace('/v1', '/v1beta1')],
    ['CRLF and empty documents', `---\n# Sign-in\n---\n${text}---\n`.replaceAll('\n', '\r\n')],
    ['JSON', JSON.stringify({ ...HEAD, jwt: [{ issuer: ISSUER, claimMappings: { username: USERNAME } }] }, null, '\t')],
    [
      'empty settings',
      fileWith({ claimValidationRules: null, claimMappings: { groups: { claim: '', prefix: '' }, uid: {} } }),
    ],
    ['anonymous turned off', fileWith({}, { anonymous: { enabled: false } })],
  ])('may have %s', (_, content) => {
    expect(parseAuthenticationConfig(content)).toMatchObject([
      { issuer: ISSUER, claimMappings: { username: USERNAME } },
    ]);
  });

  const extra = (key) => ({ claimMappings: { extra: [{ key, valueExpression: '"x"' }] } });
  const rule = (settings) => ({ claimValidationRules: [settings] });

  test.each([
    [{ issuer: { url: 'http://issuer.test' } }, 'issuer.url: must be an https URL'],
    [{ issuer: { url: 'https://issuer.test?a' } }, 'issuer.url: must be an https URL'],
    [{ issuer: { discoveryURL: 'https://issuer.test/' } }, 'issuer.discoveryURL: must differ'],
    [{ issuer: { audiences: null } }, 'issuer.audiences: is required'],
    [{ issuer: { audiences: ['a', 'b'] } }, 'issuer.audienceMatchPolicy: must be MatchAny'],
    [{ issuer: { audience: 'a' } }, 'issuer.audience: is not a known setting'],
    [{ issuer: { certificateAuthority: '/etc/ca.crt' } }, 'issuer.certificateAuthority: must hold PEM'],
    [{ issuer: { egressSelectorType: 'cluster' } }, 'issuer.egressSelectorType: cannot be honoured'],
    [{ claimMappings: { username: {} } }, 'claimMappings.username: needs a claim or an expression'],
    [{ claimMappings: { username: { claim: 'sub' } } }, 'claimMappings.username.prefix: is required'],
    [
      { claimMappings: { groups: { expression: 'claims.g', prefix: 'p' } } },
      'claimMappings.groups.prefix: goes with claim',
    ],
    [{ claimMappings: { uid: { claim: 'a', expression: 'claims.a' } } }, 'claimMappings.uid: cannot have both'],
    [
      { claimMappings: { username: { expression: 'claims.email' } } },
      'claimMappings.username.expression: uses claims.email',
    ],
    [
      { claimMappings: { username: { expression: '1 + 1' } } },
      'claimMappings.username.expression: cannot be compiled: it gives',
    ],
    [extra('team'), 'claimMappings.extra[0].key: must be a domain and a path'],
    [extra('example.com/Team'), 'claimMappings.extra[0].key: must be a domain and a path'],
    [extra('a.k8s.io/team'), 'claimMappings.extra[0].key: is in a domain that Kubernetes reserves'],
    [{ claimMappings: { extra: [{ key: 'a.b/c' }] } }, 'claimMappings.extra[0].valueExpression: is required'],
    [rule({}), 'claimValidationRules[0]: needs a claim or an expression'],
    [rule({ claim: 'a', message: 'b' }), 'claimValidationRules[0].message: goes with expression'],
    [rule({ expression: 'true', requiredValue: 'b' }), 'claimValidationRules[0].requiredValue: goes with claim'],
    [rule({ expression: 'claims.a ==' }), 'claimValidationRules[0].expression: cannot be compiled'],
    [
      rule({ expression: 'user.username == ""' }),
      'claimValidationRules[0].expression: cannot be compiled: Unknown variable',
    ],
    [rule({ expression: 'isURL(claims.a)' }), 'claimValidationRules[0].expression: cannot be compiled'],
    [rule({ expression: 'claims.a.matches("(?=b)")' }), 'claimValidationRules[0].expression: cannot be compiled'],
    [
      rule({ expression: 'has(claims.a.b__dot__c)' }),
      'claimValidationRules[0].expression: cannot be compiled: escaped',
    ],
    [
      { userValidationRules: [{ expression: 'user.name != ""' }] },
      'userValidationRules[0].expression: cannot be compiled',
    ],
    [{ userValidationRules: [{}] }, 'userValidationRules[0].expression: is required'],
    [{ userValidationRule: [] }, 'userValidationRule: is not a known setting'],
  ])('with %j is refused, with the path', (settings, problem) => {
    expect(() => parseAuthenticationConfig(fileWith(settings))).toThrow(`jwt[0].${problem}`);
  });

  test.each([
    [fileWith({}, { anonymous: { enabled: true } }), 'anonymous.enabled: cannot be honoured'],
    [fileWith({}, { kind: 'AuthorizationConfiguration' }), 'kind: '],
    [text.replace('/v1', '/v2'), 'apiVersion: '],
    [text + text.slice(text.indexOf('  - issuer')), 'jwt[1].issuer.url: is given twice'],
    [
      `${text}    claimMappings:\n      username: {claim: name, prefix: ""}\n`,
      'YAML is wrong at line 12 (duplicate key)',
    ],
    [`${text}---\n${text}`, 'it holds 2'],
    [`\`\`\`yaml\n${text}\`\`\`\n`, 'that Markdown puts around code'],
    [text.replace('apiVersion: ', 'apiVersion:\u00a0'), 'The line has a no-break space'],
    ['', 'it holds 0'],
  ])('is refused as a whole (%#)', (content, problem) => {
    expect(() => parseAuthenticationConfig(content)).toThrow(problem);
  });
});

test("the manual's examples are valid, and map users as it says", () => {
  const page = readFileSync('docs/access.md', 'utf8');
  const blockOf = (path, having) =>
    [...readFileSync(path, 'utf8').matchAll(/^```yaml\n(.*?)^```/gms)].find(([, text]) => text.includes(having))[1];
  const [jobs] = parseAuthenticationConfig(blockOf('docs/access.md', 'jwt:'));
  const job = {
    repository: 'acme/shop',
    repository_owner_id: '123456',
    ref: 'refs/heads/main',
    event_name: 'push',
  };
  expect(page).toContain(`\`${mapUser(jobs, job).username}\``);
  expect(() => mapUser(jobs, { ...job, repository_owner_id: '7' })).toThrow('repository_owner_id');
  expect(() => mapUser(jobs, { ...job, event_name: 'pull_request_target' })).toThrow('pull request');

  const [people] = parseAuthenticationConfig(parse(blockOf('docs/deployment.md', 'jwt:')).gateway.authenticationConfig);
  const claims = { email: 'ada@example.com', groups: ['developers', 'chess'] };
  expect(mapUser(people, claims)).toMatchObject({
    username: 'sso:ada@example.com',
    groups: ['sso:developers', 'sso:chess'],
  });
  const [filtered] = parseAuthenticationConfig(
    fileWith({ claimMappings: parse(/`(groups: \{ expression.*)`/.exec(page)[1]) }),
  );
  expect(mapUser(filtered, { ...claims, sub: 'ada' }).groups).toEqual(['sso:developers']);
});
