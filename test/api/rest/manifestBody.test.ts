import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseManifest } from '../../../src/api/rest/manifestBody.ts';
import { GateError } from '../../../src/base/errors.ts';
import { DEFAULT_LIMITS } from '../../../src/base/limits.ts';
import { atOnce } from '../../../src/base/scheduler.ts';

const OBJECT = { kind: 'ConfigMap', metadata: { name: 'a' }, data: { script: 'one\ntwo é\n' } };
const YAML = 'kind: ConfigMap\nmetadata:\n  name: a\ndata:\n  script: |\n    one\n    two é\n';
const JSON_TEXT = JSON.stringify(OBJECT, null, 2);
const [yaml, json] = ['application/yaml', 'application/json'];

const parse = (type, body) =>
  atOnce(parseManifest(type, body === undefined ? body : Buffer.from(body), DEFAULT_LIMITS));

test.each([
  ['YAML', yaml, YAML],
  ['comments', yaml, `# top\n${YAML.replace('name: a', 'name: a # why')}# end`],
  ['stray separators', yaml, `---\n# Source: chart\n---\n${YAML}---\n\n--- # nothing\n...\n`],
  ['CRLF', yaml, YAML.replaceAll('\n', '\r\n')],
  ['CR alone', yaml, YAML.replaceAll('\n', '\r')],
  ['a BOM', yaml, `\uFEFF---\n${YAML}`],
  ['UTF-16, as PowerShell saves it', yaml, Buffer.from(`\uFEFF${YAML}`.replaceAll('\n', '\r\n'), 'utf16le')],
  ['big-endian UTF-16', json, Buffer.from(`\uFEFF${JSON_TEXT}`, 'utf16le').swap16()],
  ['a List of one', yaml, `kind: List\nmetadata:\n  resourceVersion: ""\nitems:\n- ${YAML.replaceAll('\n', '\n  ')}`],
  ['a merge key', yaml, YAML.replace('  name: a', '  <<: &base { name: a }\n  <<: *base')],
  ['JSON sent as YAML', yaml, JSON.stringify(OBJECT, null, '\t')],
  ['other names of YAML', 'Text/X-YAML; charset=utf-8', YAML],
  ['JSON', 'application/json;charset=UTF-8', JSON_TEXT],
  ['JSON with a BOM, CRLF and a comment', json, `\uFEFF// note\n${JSON_TEXT}\n`.replaceAll('\n', '\r\n')],
  ['a typed list of one', json, JSON.stringify({ kind: 'ConfigMapList', items: [OBJECT] })],
])('reads %s', (_, type, body) => {
  expect(parse(type, body)).toEqual(OBJECT);
});

test.each([
  ['a kind that ends in List', { kind: 'AccessList', metadata: { name: 'a' }, items: [{}, {}] }],
  ['a kind that is no text', { kind: { toString: 1 } }],
  ['keys that objects inherit', JSON.parse('{"__proto__":{"a":1},"constructor":"x"}')],
])('leaves %s as it is', (_, object) => {
  for (const type of [json, yaml])
    expect(JSON.stringify(parse(type, JSON.stringify(object)))).toBe(JSON.stringify(object));
});

test.each([
  ['no Content-Type', undefined, YAML, /missing.*application\/yaml.*--data-binary/],
  ["curl's default type", 'application/x-www-form-urlencoded', YAML, /urlencoded" is not taken.*application\/yaml/],
  ['no body', json, undefined, /no object/],
  ['only comments', yaml, '# nothing\n---\n', /no object/],
  ['a file name', yaml, 'gitjob.yaml', /no object.*@file/],
  ['an empty List', yaml, 'kind: List\nitems: []', /no object/],
  ['two documents', yaml, `${YAML}---\n${YAML}`, /2 objects. Send one in each/],
  ['a List of two', json, JSON.stringify({ kind: 'List', items: [OBJECT, OBJECT] }), /2 objects/],
  ['JSON after JSON', json, '{}\n{}', /line 2.*Send one in each/],
  ['a missing comma', json, '{\r\n"a": 1\r\n"b": 2}', /line 3: comma expected/],
  ['a last comma in an object', json, '{"a": 1,\n}', /line 2: a comma comes before a closing bracket/],
  ['a last comma in a list', json, '{"a": [1, ]}', /line 1: a comma comes before a closing bracket/],
  ['a no-break space in JSON', json, '{\n"a":\u00a01}', /line 2.*no-break space/],
  ['a repeated JSON key', json, '{"a": 1,\n"a": 2}', /line 2: the key "a" is given twice/],
  ['YAML sent as JSON', json, YAML, /line 1.*application\/yaml/],
  ['a no-break space after a key', yaml, 'a:\u00a01\nb: 2\n', /line 1.*no-break space/],
  ['no-break spaces as indentation', yaml, 'a:\n\u00a0\u00a0b: 2\n', /line 2.*no-break space/],
  ['a tab', yaml, 'a:\n  b: 1\n\tc: 2\n', /line 3/],
  ['bad indentation in a later document', yaml, '---\n---\na:\n    b: 1\n  c: 2\n', /line 5/],
  ['a key with two values', yaml, 'a:\n  b: 1\n  b: 1\n  b: 2', /line 4: the key "b" is given twice/],
  ['two manifests with no separator', yaml, YAML + YAML, /line 8: the key "kind" is given twice/],
  ['what curl -d makes of YAML', yaml, YAML.replaceAll('\n', ''), /line 1.*--data-binary/],
  ['Windows-1252', yaml, Buffer.from(YAML, 'latin1'), /not UTF-8/],
  ['a bracket that is not closed', yaml, 'a: 1\nb: [1,\nc: 2\n', /line 2: this bracket is never closed/],
  ['a quote that is not closed', yaml, 'a: 1\nb: "x\nc: 2\n', /line 2: this quote is never closed/],
  ['a fault after brackets at the margin', yaml, 'a: [\n1\n]\nb: c: d\n', /line 4/],
  ['a Markdown fence', yaml, `\`\`\`yaml\n${YAML}\`\`\``, /Markdown/],
  ['a template', yaml, 'a: 1\nb: {{ .Values.b }}', /line 2.*template/],
])('says what is wrong with %s', (_, type, body, message) => {
  expect(() => parse(type, body)).toThrow(message);
});

test.each([
  '*hunter2',
  '!hunter2',
  '|hunter2',
  '"hunter2',
  '"a"hunter2',
  '@hunter2',
  '[hunter2',
  '!a!hunter2 x',
  '%hunter2',
])('the error for the unquoted password %s gives its line, and not the password', (password) => {
  expect(() => parse(yaml, `stringData:\n  password: ${password}`)).toThrow(
    /^The YAML is wrong on line 2(?!.*hunter2)/s,
  );
});

test.each([json, yaml])('%s keeps an integer past 2^53 exact', (type) => {
  expect(parse(type, `${type === yaml ? '---\n' : ''}{"a": -9007199254740993}`)).toEqual({ a: -9007199254740993n });
});

test('any text is a manifest or a clear refusal', () => {
  const pieces = [
    'a',
    ': ',
    '\n',
    '  ',
    '- ',
    '&x ',
    '*x',
    '<<',
    '? ',
    '---',
    '!!int ',
    '|',
    '1',
    '//',
    '/*',
    ...'{}[],"\'#\\',
  ];
  const text = fc.array(fc.constantFrom(...pieces), { maxLength: 14 }).map((parts) => parts.join(''));
  const property = fc.property(fc.constantFrom(json, yaml), text, (type, body) => {
    try {
      return typeof parse(type, body) === 'object';
    } catch (error) {
      if (!(error instanceof GateError)) throw error;
      return true;
    }
  });
  fc.assert(property, { seed: 1, numRuns: 3000 });
});
