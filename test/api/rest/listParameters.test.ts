import { expect, test } from 'vitest';
import { LIST_PARAMETERS, listArguments } from '../../../src/api/rest/listParameters.ts';
import { Parameters } from '../../../src/api/rest/parameters.ts';
import { pods, queryOf, things } from '../../support/pureList.ts';

function argumentsOf(kind, search) {
  const parameters = new Parameters(Object.fromEntries(new URLSearchParams(search)), LIST_PARAMETERS);
  const args = listArguments(kind, undefined, parameters);
  queryOf(kind, args);
  return args;
}

test.each([
  ['spec.containers.image.contains=nginx', 'spec.containers.image', { text: { contains: 'nginx' } }],
  ['spec.containers[0].name=web', 'spec.containers[0].name', { text: { eq: 'web' } }],
  ['spec.priority.in=1,2', 'spec.priority', { number: { in: [1, 2] } }],
  ['spec.overhead.memory.gte=1Ki', 'spec.overhead.memory', { number: { gte: 1024 } }],
  ['spec.overhead.cpu=500m', 'spec.overhead.cpu', { number: { eq: 0.5 } }],
  ['spec.hostNetwork=TRUE', 'spec.hostNetwork', { boolean: { eq: true } }],
  ['status.startTime.lt=2030-01-01T12:00:00+02:00', 'status.startTime', { time: { lt: '2030-01-01T12:00:00+02:00' } }],
  ['spec.affinity.isNull', 'spec.affinity', { text: { isNull: true } }],
  ['metadata.labels.app.kubernetes.io/name=7', 'metadata.labels.app.kubernetes.io/name', { text: { eq: '7' } }],
  ['metadata.labels.in.eq=x', 'metadata.labels.in', { text: { eq: 'x' } }],
])('where.%s is typed by the schema', (parameter, path, operators) => {
  expect(argumentsOf(pods, `where.${parameter}`).where.and).toEqual([{ _path: { path, ...operators } }]);
});

test.each([
  ['eq=7', { text: { eq: '7' } }],
  ['gt=7', { number: { gt: 7 } }],
  ['gt=2030-01-01', { time: { gt: '2030-01-01' } }],
])('in free-form content, %s is typed by its operator and value', (parameter, operators) => {
  expect(argumentsOf(things, `where.spec.free.it.${parameter}`).where.and).toEqual([
    { _path: { path: 'spec.free.it', ...operators } },
  ]);
});

test('an order can be by columns, paths and labels', () => {
  expect(argumentsOf(pods, 'orderBy=-spec.priority,label:app.kubernetes.io/name,-restarts').orderBy).toEqual([
    { path: 'spec.priority', direction: 'DESC' },
    { label: 'app.kubernetes.io/name', direction: 'ASC' },
    { field: 'restarts', direction: 'DESC' },
  ]);
});

test.each([
  ['where.restart=1', '"restart" is not a column of Pod. Its columns are name,'],
  ['where.restart.gt=1', '"restart" is not a column of Pod'],
  ['where.restarts.above=1', 'where.restarts.above: is not an operator here'],
  ['where.spec.priorty=1', 'where.spec.priorty: "spec.priorty" is not a path of this kind'],
  ['where.spec.priority.contains=1', 'contains does not fit "spec.priority"'],
  ['where.spec.nodeName.gt=1', 'gt does not fit "spec.nodeName"'],
  ['where.spec=1', 'eq does not fit "spec". Use isNull.'],
  ['where.spec.priority=high', 'where.spec.priority: must be a number'],
  ['orderBy=restart', 'orderBy: "restart" is not a column of Pod'],
  ['orderBy=label:', 'orderBy: "" is not a label key'],
])('%s is refused', (search, message) => {
  expect(() => argumentsOf(pods, search)).toThrow(message);
});
