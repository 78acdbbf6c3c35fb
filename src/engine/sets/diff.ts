/** What a write would change, as a unified diff of YAML with sorted keys, like that of `kubectl diff`. */
import { formatPatch, OMIT_HEADERS, structuredPatch } from 'diff';
import { overdue, type Work } from '../../base/scheduler.ts';
import { stringifyJson } from '../../encoding/json.ts';
import { compareText, type JsonObject } from '../../kube/object.ts';

/** The search takes time by the square of this. A larger change is shown as a removal and an addition of the whole. */
const MAX_EDITS = 800;
/** Stored values can nest deeper than the call stack allows. Below this level they are shown as JSON. */
const MAX_DEPTH = 64;

/** A side is undefined where the object does not exist. */
export function* unifiedDiff(name: string, before?: JsonObject, after?: JsonObject): Work<string> {
  const [old, now]: [string[], string[]] = [[], []];
  if (before) yield* render(before, '', old, 0);
  if (after) yield* render(after, '', now, 0);
  const [oldFileName, newFileName] = [before ? `live/${name}` : '/dev/null', after ? `merged/${name}` : '/dev/null'];
  const text = (lines: string[]): string => `${lines.join('\n')}\n`;
  yield;
  const found =
    before && after && structuredPatch('', '', text(old), text(now), '', '', { context: 3, maxEditLength: MAX_EDITS });
  yield;
  const hunks = found?.hunks ?? [
    {
      oldStart: 1,
      oldLines: old.length,
      newStart: 1,
      newLines: now.length,
      lines: [...old.map((line) => `-${line}`), ...now.map((line) => `+${line}`)],
    },
  ];
  if (hunks.length === 0) return '';
  const patch = { oldFileName, newFileName, oldHeader: undefined, newHeader: undefined, hunks };
  return `--- ${oldFileName}\n+++ ${newFileName}\n${formatPatch(patch, OMIT_HEADERS)}`;
}

/** Adds the lines of a map or a list. The `yaml` library cannot be interrupted, and takes seconds over a large CRD. */
function* render(value: object, indent: string, lines: string[], depth: number): Work<void> {
  const isList = Array.isArray(value);
  const entries = Object.entries(value).filter(([, each]) => each !== undefined);
  if (!isList) entries.sort(([a], [b]) => compareText(a, b));
  for (const [key, each] of entries) {
    if (overdue()) yield;
    const head = indent + (isList ? '-' : `${scalar(key)}:`);
    if (typeof each === 'string' && each.includes('\n') && !/[^\P{Cc}\n\t]|^\s|\n\n$/u.test(each)) {
      lines.push(`${head} ${each.endsWith('\n') ? '|' : '|-'}`);
      for (const line of each.replace(/\n$/, '').split('\n')) lines.push(`${indent}  ${line}`);
    } else if (typeof each !== 'object' || each === null || Object.keys(each).length === 0 || depth === MAX_DEPTH) {
      lines.push(`${head} ${scalar(each)}`);
    } else if (isList) {
      const first = lines.length;
      yield* render(each, `${indent}  `, lines, depth + 1);
      lines[first] = `${head} ${lines[first]?.trimStart() ?? '{}'}`;
    } else {
      lines.push(head);
      yield* render(each, Array.isArray(each) ? indent : `${indent}  `, lines, depth + 1);
    }
  }
}

function scalar(value: unknown): string {
  const isPlain =
    typeof value === 'string' &&
    /^[A-Za-z/][\w ./@=,+:()-]*$/.test(value) &&
    !/: |[: ]$|^(y|n|yes|no|on|off|true|false|null)$/i.test(value);
  return isPlain ? value : stringifyJson(value);
}
