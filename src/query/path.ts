import { badArgument, quote } from '../base/errors.ts';
import { FREE_FORM, type Shape, shapeBelow } from '../model/shape.ts';

export type Path = (string | number)[];

const STEP = /(?:^|\.)((?:\\.|[^.[\]\\])+)|\.?\[(?:(\d{1,9})|"([^"]*)"|'([^']*)')\]/sy;
const MAX_PATH_LENGTH = 1024;

/** Reads `status.images[0].names`, `metadata.labels["a.io/b"]` or `metadata.labels.a\.io/b`. A leading dot is allowed. */
export function parsePath(argument: string, text: string): Path {
  if (text.length > MAX_PATH_LENGTH) throw badArgument(argument, `a path has at most ${MAX_PATH_LENGTH} characters`);
  const path: Path = [];
  for (STEP.lastIndex = 0; STEP.lastIndex < text.length; ) {
    const [matched, key, index, doubleQuoted, singleQuoted] = STEP.exec(text) ?? [];
    if (!matched) throw badArgument(argument, `${quote(text)} is not a path such as status.images[0].names`);
    path.push(index ? Number(index) : (key?.replace(/\\(.)/gs, '$1') ?? doubleQuoted ?? singleQuoted ?? ''));
  }
  return path;
}

/**
 * Follows a path through a kind's shape. Where only text can follow, as under `labels`, the rest of the path is one
 * key, dots included.
 *
 * - `strict` refuses a path that no object could have, and needs an index for each list.
 * - `across lists` is as strict, but a list with no index stands for all of its items.
 * - `lenient` takes what the schema does not know for free-form.
 */
export function resolvePath(
  argument: string,
  text: string,
  root: Shape,
  mode: 'strict' | 'lenient' | 'across lists' = 'strict',
): { path: Path; shape: Shape } {
  const steps = parsePath(argument, text);
  const path: Path = [];
  let shape = root;
  while (steps.length > 0) {
    while (mode === 'across lists' && shape.form === 'list' && !isIndex(steps[0])) shape = shape.items;
    const flatMap = shape.form === 'map' && shape.values.form === 'scalar' && shape.values.scalar !== 'JSON';
    let step = flatMap ? steps.splice(0).join('.') : (steps.shift() ?? '');
    if (shape.form === 'list' && isIndex(step)) step = Number(step);
    const below = shapeBelow(shape, step) ?? (mode === 'lenient' ? FREE_FORM : undefined);
    if (!below) {
      const hint =
        shape.form === 'list'
          ? `${path.join('.')} is a list, so give an index such as [0]`
          : `there is no ${quote(String(step))}`;
      throw badArgument(argument, `${quote(text)} is not a path of this kind: ${hint}`);
    }
    path.push(step);
    shape = below;
  }
  return { path, shape };
}

function isIndex(step: string | number | undefined): boolean {
  return /^\d+$/.test(String(step));
}
