import { describe, expect, test } from 'vitest';
import { parseHealthRules } from '../../../src/engine/freshness/healthRulesFile.ts';
import { healthOf } from '../../../src/model/kindHealth.ts';
import { withUserRule } from '../../../src/model/userRules.ts';
import { cases, having, schemalessKindOf } from '../../support/health.ts';

function ruled(text, apiVersion = 'acme.io/v1', name = 'Widget') {
  const kind = schemalessKindOf({ apiVersion, kind: name });
  return { ...kind, definitions: withUserRule(kind.definitions, parseHealthRules(text), kind) };
}

const RULES = `
- apiVersion: acme.io/v2
  kind: Widget
  inProgress: status.?busy.orValue(false)
  failed: status.conditions.filter(e, e.type == 'Done').all(e, e.status == 'False')
  current: status.up + 1 > spec.size
- apiVersion: acme.io/v1
  current: true
`;
const widget = (short, more) => ({ spec: { size: 2 }, status: having([short], { up: 2, ...more }) });

cases("a user's rule", ruled(RULES), [
  ['gives READY for current', widget('Done=True', { phase: 'Failed' }), 'READY'],
  ['gives PROGRESSING if nothing holds', widget('Done=True', { up: 1 }), 'PROGRESSING', '"current" does not hold'],
  ['puts failed before current', widget('Done=False'), 'FAILED', '"failed" holds'],
  ['puts inProgress before failed', widget('Done=False', { busy: true }), 'PROGRESSING', '"inProgress" holds'],
  ['puts the generation first', widget('Done=False', { observedGeneration: 1 }), 'PROGRESSING', 'generation 1'],
  ['ignores a generation that is text', widget('Done=True', { observedGeneration: '77' }), 'READY'],
  ['gives UNKNOWN if it throws', { status: { up: 2 } }, 'UNKNOWN', 'No such key: conditions'],
  ['gives UNKNOWN with no status to read', {}, 'UNKNOWN', 'status'],
  ['gives UNKNOWN for what is no bool', widget('Done=True', { busy: 'yes' }), 'UNKNOWN', 'inProgress'],
  ['comes after SUSPENDED', { spec: { paused: true } }, 'SUSPENDED', 'spec.paused'],
]);

test('a rule with no kind is for the rest of its group, and comes before a built-in rule', () => {
  const object = { metadata: { generation: 1 } };
  expect(healthOf(ruled(RULES, 'acme.io/v1', 'Gadget'), object).health).toBe('READY');
  expect(healthOf(ruled(RULES, 'other.io/v1'), object).health).toBe('PROGRESSING');
  const apiVersion = 'gateway.networking.k8s.io/v1';
  expect(
    healthOf(ruled(`[{ apiVersion: ${apiVersion}, current: true }]`, apiVersion, 'HTTPRoute'), object).health,
  ).toBe('READY');
});

test('a file with no rules is allowed, and CRLF and empty documents change nothing', () => {
  expect(['', '# none\n', '[]'].map(parseHealthRules)).toEqual([[], [], []]);
  expect(parseHealthRules(`---\n${RULES}---\n`.replaceAll('\n', '\r\n'))).toHaveLength(2);
});

describe('a bad file is refused, with the place', () => {
  const rule = (more) => `- { apiVersion: acme.io/v1, kind: Widget, ${more} }\n`;
  test.for([
    [rule('current: "status.up >"'), '[0].current: cannot be compiled'],
    [rule('current: "true", failed: "status.frob()"'), '[0].failed: cannot be compiled'],
    [rule('current: "1 + 1"'), 'where a bool is needed'],
    [rule('failed: "true"'), '[0].current: is required'],
    [rule('current: "true", faild: "true"'), '[0].faild: is not a known setting'],
    [rule('current: "true"').repeat(2), '[1]: is for the same kind as [0]'],
    ['- { apiVersion: acme.io, current: "true" }', '[0].apiVersion: must be a group and a version'],
    [`healthCheckExprs:\n${rule('current: "true"')}`, 'must be a list of rules'],
  ])('%s', ([text, message]) => expect(() => parseHealthRules(text)).toThrow(message));
});
