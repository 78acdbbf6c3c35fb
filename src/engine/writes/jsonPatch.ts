/**
 * Checks a JSON patch (RFC 6902) as strictly as a merge patch. Each operation's value is put at its path in an
 * otherwise empty object, which the checks for merge patches can then read.
 */
import { badArgument, GateError, hasCode, invalidManifest, quote } from '../../base/errors.ts';
import type { Work } from '../../base/scheduler.ts';
import { isJsonObject, type JsonObject, own, valueAt } from '../../kube/object.ts';
import type { LocalKind } from '../../model/kind.ts';
import { type Shape, shapeBelow } from '../../model/shape.ts';
import type { Content } from './checkPlanned.ts';
import { conform } from './conform.ts';
import { foldStringData } from './manifest.ts';

const OPERATIONS = ['add', 'remove', 'replace', 'move', 'copy', 'test'];
const MAX_OPERATIONS = 1000;
const MAX_DEPTH = 100;
/** The API server's refusal of a change to one of these would quote the whole object. */
const IDENTITY = ['', 'apiVersion', 'kind', 'metadata', 'metadata/name', 'metadata/namespace'];

/** A number stands for any place in a list. */
type Path = (string | 0)[];

interface Operation {
  given: JsonObject;
  /** The paths that it changes. */
  changes: Path[];
  /** Its value at its path, for an add or a replace. */
  sparse?: JsonObject;
}

/** A patch that has been checked, and is in the form that the cluster takes. */
export interface ReadPatch extends Content {
  body: unknown;
  paths: string[][];
}

export function* readJsonPatch(kind: LocalKind, patch: unknown, resourceVersion: string | undefined): Work<ReadPatch> {
  if (!Array.isArray(patch))
    throw badArgument('patch', 'must be a list, such as [{"op": "replace", "path": "/spec/replicas", "value": 2}]');
  if (patch.length > MAX_OPERATIONS) throw badArgument('patch', `has more than ${MAX_OPERATIONS} operations`);
  const operations: Operation[] = [];
  for (const [index, each] of patch.entries()) {
    operations.push(readOperation(kind, each, `patch[${index}]`));
    yield;
  }
  const guard = resourceVersion ? [{ op: 'replace', path: '/metadata/resourceVersion', value: resourceVersion }] : [];
  const paths = operations.flatMap(({ changes }) => changes.map((path) => path.slice(0, 2).map(String)));
  // A value need not be in the result if a later operation changes it again.
  const later: PathTree = { below: new Map() };
  const expected: JsonObject[] = [];
  for (const { changes, sparse } of operations.toReversed()) {
    if (sparse && !overlaps(later, changes[0] ?? [])) expected.push(sparse);
    for (const path of changes) add(later, path);
    yield;
  }
  return {
    body: [...operations.map(({ given }) => given), ...guard],
    written: Object.fromEntries(paths.map(([key]) => [key, {}])),
    expected: expected.reverse(),
    paths,
  };
}

/** For `.catch`. The API server does not say why it could not apply a JSON patch. */
export function explainingJsonPatch(error: unknown): never {
  if (!hasCode(error, 'BAD_USER_INPUT') || error.causes?.length) throw error;
  const advice = 'A JSON patch fails as a whole if a test does not hold, or a path leads through something absent.';
  throw new GateError(error.code, `${error.message.replace(/\.?$/, '.')} ${advice}`, { status: error.status });
}

function readOperation(kind: LocalKind, given: unknown, place: string): Operation {
  if (!isJsonObject(given)) throw badArgument(place, 'must be an object with op and path');
  const op = String(given.op);
  if (!OPERATIONS.includes(op)) throw badArgument(`${place}.op`, `must be one of ${OPERATIONS.join(', ')}`);
  const path = readPointer(kind.shape, given.path, `${place}.path`);
  const from = op === 'move' || op === 'copy' ? readPointer(kind.shape, given.from, `${place}.from`) : undefined;
  const hasValue = op === 'add' || op === 'replace' || op === 'test';
  if (hasValue && own(given, 'value') === undefined) throw badArgument(`${place}.value`, `is required for ${op}`);

  const changes = op === 'test' ? [] : op === 'move' && from ? [path, from] : [path];
  for (const changed of changes) {
    if (changed[0] === 'status' || IDENTITY.includes(changed.join('/')))
      throw invalidManifest([{ field: changed.join('.') || `${place}.path`, message: 'cannot be patched here' }]);
  }
  if (!hasValue || op === 'test') return { given, changes };
  const atPath = path.reduceRight<unknown>((value, step) => (step === 0 ? [value] : { [step]: value }), given.value);
  const sparse = conform(kind, atPath as JsonObject, 'patch');
  // In a part with no schema, a number in the path may be an index or a key, so the value cannot be looked for.
  const isFindable = !path.some((step) => step !== 0 && /^(-|\d+)$/.test(step));
  const expected = isFindable ? foldStringData(kind, sparse) : undefined;
  return { given: { ...given, value: valueAt(sparse, path) }, changes, sparse: expected };
}

function readPointer(root: Shape, pointer: unknown, place: string): Path {
  if (typeof pointer !== 'string' || !/^(\/|$)/.test(pointer) || /~(?![01])/.test(pointer)) {
    const shown = typeof pointer === 'string' ? `, not ${quote(pointer)}` : '';
    throw badArgument(place, `must be a JSON pointer such as "/spec/replicas", with ~1 for a slash in a key${shown}`);
  }
  const tokens = pointer.split('/').slice(1);
  if (tokens.length > MAX_DEPTH) throw badArgument(place, `is more than ${MAX_DEPTH} levels deep`);
  let shape: Shape | undefined = root;
  return tokens.map((token) => {
    const inList = shape?.form === 'list' && /^(-|-?\d+)$/.test(token);
    const step = inList ? 0 : token.replaceAll('~1', '/').replaceAll('~0', '~');
    shape = shape && shapeBelow(shape, step);
    return step;
  });
}

interface PathTree {
  isEnd?: true;
  below: Map<string | 0, PathTree>;
}

function add(tree: PathTree, path: Path): void {
  let node = tree;
  for (const step of path) {
    const next = node.below.get(step) ?? { below: new Map() };
    node.below.set(step, next);
    node = next;
  }
  node.isEnd = true;
}

/** Whether the tree has this path, one that leads to it, or one that goes on from it. */
function overlaps(tree: PathTree, path: Path): boolean {
  let node: PathTree | undefined = tree;
  for (const step of path) if (node && !node.isEnd) node = node.below.get(step);
  return node !== undefined;
}
